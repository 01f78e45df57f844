/* Heap search on a grammar with lambdas, against their typing rules written out by hand. */
#include <stdlib.h>
#include <string.h>

#include "base/table.h"
#include "grammar/sample.h"
#include "lang/infer.h"
#include "search/harness.h"
#include "testing.h"

enum {
    SIZE = 11,
    DEPTH = 2,
};

/* What is still to be written: `text`, then a term if there is a `type`. Types are letters: i for
 * int, l for list(int), and I and L for the functions that fold into these. */
typedef struct hole {
    const char *text;
    char type;
    const char *names; /* the types of x0, x1, … */
    const struct hole *next;
} hole;

typedef struct writer {
    sunder_buffer text;
    sunder_table programs;
} writer;

static void write_all(writer *self, const hole *holes, int size);

static void go_on(writer *self, const char *text, const hole *next, int size)
{
    write_all(self, &(hole){text, .next = next}, size);
}

static void write_function(writer *self, const hole *at, int size)
{
    const char result = at->type == 'I' ? 'i' : 'l';
    const size_t count = strlen(at->names);
    if (result == 'i')
        go_on(self, "+", at->next, size);
    if (count == 2 * (size_t)DEPTH)
        return;
    char names[2 * DEPTH + 1] = {0};
    memcpy(names, at->names, count);
    names[count] = 'i';
    names[count + 1] = result;
    sunder_buffer_format(&self->text, "(lambda (x%zu x%zu)", count, count + 1);
    write_all(self, &(hole){" ", result, names, &(hole){")", .next = at->next}}, size);
}

static void write_data(writer *self, const hole *at, int size)
{
    const char *names = at->names;
    const hole end = {")", .next = at->next};
    go_on(self, at->type == 'i' ? "1" : "var0", at->next, size);
    for (int i = 0; names[i]; i++)
        if (names[i] == at->type)
            go_on(self, (char[]){'x', (char)('0' + i), 0}, at->next, size);
    if (at->type == 'i')
        write_all(self, &(hole){"(+ ", 'i', names, &(hole){" ", 'i', names, &end}}, size);
    const hole function = {" ", at->type == 'i' ? 'I' : 'L', names, &end};
    write_all(self, &(hole){"(fold ", 'l', names, &(hole){" ", at->type, names, &function}}, size);
}

static void write_all(writer *self, const hole *holes, int size)
{
    const size_t before = self->text.count;
    if (!holes) {
        sunder_table_intern(&self->programs, self->text.items, before);
        return;
    }
    sunder_buffer_text(&self->text, holes->text);
    if (!holes->type)
        write_all(self, holes->next, size);
    else if (size > 0)
        (strchr("IL", holes->type) ? write_function : write_data)(self, holes, size - 1);
    self->text.count = before;
}

static void assert_well_typed(const char *program, sunder_arena *arena)
{
    sunder_error error;
    const sunder_type *input = sunder_list_type(arena, &sunder_int_type);
    const sunder_term *term = sunder_term_parse(arena, program, &error);
    assert_non_null(term);
    const sunder_type *type = sunder_term_infer(arena, term, &input, 1, &error);
    assert_true(type && sunder_type_equal(type, &sunder_int_type));
}

TEST(heap_search_gives_every_well_typed_lambda_once)
{
    writer expected = {0};
    write_all(&expected, &(hole){"", 'i', "", NULL}, SIZE);
    assert_true(expected.programs.count > 1000);

    sunder_grammar *grammar =
        compile_sample((sample){.dsl = "(primitives fold +) (constants 1) (lambdas 2)",
                                .type = "list(int) -> int",
                                .bounds.size = SIZE});
    transcript heard = {0};
    const sunder_problem problem = plain_problem(grammar, SUNDER_HEAP, &heard);
    assert_int_equal(run_search(&problem, NULL, UINT64_MAX).state, SUNDER_SEARCH_EXHAUSTED);
    assert_int_equal(heard.programs.count, expected.programs.count);
    bool *met = SUNDER_NEW(bool, expected.programs.count);
    for (size_t i = 0; i < heard.programs.count; i++) {
        const char *program = heard.programs.items[i].text;
        uint32_t number = 0;
        assert_true(sunder_table_find(&expected.programs, program, strlen(program), &number));
        assert_false(met[number]);
        met[number] = true;
        assert_well_typed(program, &heard.arena);
    }
    free(met);
    free(expected.text.items);
    sunder_table_release(&expected.programs);
    transcript_release(&heard);
    sunder_grammar_free(grammar);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(heap_search_gives_every_well_typed_lambda_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
