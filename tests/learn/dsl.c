/* What training needs of a DSL: its identity, and a copy on every rank. */
#include <stdlib.h>
#include <string.h>

#include "guide/data/generator.h"
#include "lang/dsl/pack.h"
#include "lang/identity.h"
#include "testing.h"

static sunder_dsl_hash identity_of(const char *name, const char *text)
{
    sunder_error error;
    sunder_dsl *dsl = sunder_dsl_parse(name, text, &error);
    assert_non_null(dsl);
    const sunder_dsl_hash identity = sunder_dsl_identity(dsl);
    sunder_dsl_free(dsl);
    return identity;
}

#define TWICE "(define (twice x) (+ x x))"

TEST(identity_follows_meaning)
{
    static const struct {
        const char *text;
        bool same;
    } cases[] = {
        {"; a comment\n(constants 2 1)\n\n(primitives * +)" TWICE, true},
        {"(primitives + *) (constants 1 2) (define (twice y) (+ y y))", true},
        {"(primitives + *) (constants 1 2) (weights (3 +))" TWICE, true},
        {"(primitives + -) (constants 1 2)" TWICE, false},
        {"(primitives + *) (constants 1 3)" TWICE, false},
        {"(primitives + *) (constants 1 \"2\")" TWICE, false},
        {"(primitives + *) (constants 1 2) (define (twice x) (* x x))", false},
        {"(primitives + *) (constants 1 2) (define (double x) (+ x x))", false},
    };
    const sunder_dsl_hash first = identity_of("one", "(primitives + *) (constants 1 2)" TWICE);
    for (size_t i = 0; i < SUNDER_LENGTH(cases); i++)
        assert_int_equal(strcmp(identity_of("other", cases[i].text).text, first.text) == 0,
                         cases[i].same);
}

/* Takes the DSL. */
static sunder_buffer some_tasks(sunder_dsl *dsl)
{
    sunder_error error;
    sunder_buffer text = {0};
    sunder_buffer_text(&text, sunder_dsl_identity(dsl).text);
    sunder_generator *generator =
        sunder_generator_new(dsl, &(sunder_generator_options){0}, 1, 0, &error);
    for (int i = 0; i < 50; i++) {
        const sunder_sample *sample = sunder_generator_next(generator, &error);
        sunder_term_print(&text, sample->solution);
        sunder_examples_pack(&text, &sample->examples);
    }
    sunder_generator_free(generator);
    sunder_dsl_free(dsl);
    return text;
}

TEST(an_unpacked_dsl_generates_the_same_tasks)
{
    static const char *const names[] = {"deepcoder", "list", "strings"};
    for (size_t i = 0; i < SUNDER_LENGTH(names); i++) {
        sunder_error error;
        sunder_dsl *dsl = sunder_dsl_load(names[i], &error);
        sunder_buffer packed = {0};
        sunder_dsl_pack(&packed, dsl);
        sunder_buffer expected = some_tasks(dsl);
        sunder_dsl *copy =
            sunder_dsl_unpack(&(sunder_cursor){packed.items, packed.items + packed.count});
        free(packed.items);
        sunder_buffer found = some_tasks(copy);
        assert_int_equal(found.count, expected.count);
        assert_memory_equal(found.items, expected.items, expected.count);
        free(expected.items);
        free(found.items);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(identity_follows_meaning),
        cmocka_unit_test(an_unpacked_dsl_generates_the_same_tasks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
