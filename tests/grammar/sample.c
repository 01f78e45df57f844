#include "grammar/sample.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "grammar/count.h"
#include "testing.h"

static sunder_grammar *try_sample(sample wanted, sunder_error *error)
{
    const char *language = wanted.dsl ? wanted.dsl : "deepcoder";
    const char *source = wanted.weights ? wanted.weights : "uniform";
    sunder_arena arena = {0};
    const sunder_type *type =
        sunder_type_parse(&arena, wanted.type ? wanted.type : "list(int) -> list(int)", error);
    sunder_dsl *dsl = *language == '(' ? sunder_dsl_parse("sample", language, error)
                                       : sunder_dsl_load(language, error);
    assert_true(type && dsl);
    sunder_weights *weights = *source == '{' ? sunder_weights_parse("w.json", source, error)
                                             : sunder_weights_load(source, wanted.seed, error);
    sunder_grammar *grammar =
        weights ? sunder_grammar_compile(dsl, type, &wanted.bounds, weights, error) : NULL;
    sunder_weights_free(weights);
    sunder_dsl_free(dsl);
    sunder_arena_release(&arena);
    return grammar;
}

sunder_grammar *compile_sample(sample wanted)
{
    sunder_error error;
    sunder_grammar *grammar = try_sample(wanted, &error);
    if (!grammar)
        fail_msg("%s", error.message);
    return grammar;
}

void assert_refused(sample wanted, const char *part_of_message)
{
    sunder_error error = {0};
    assert_null(try_sample(wanted, &error));
    if (!strstr(error.message, part_of_message))
        fail_msg("expected \"%s\" in \"%s\"", part_of_message, error.message);
}

void assert_count(sample wanted, const char *programs)
{
    sunder_grammar *grammar = compile_sample(wanted);
    sunder_buffer text = {0};
    sunder_error error;
    assert_true(sunder_grammar_count(grammar, &text, &error));
    assert_string_equal(text.items, programs);
    free(text.items);
    sunder_grammar_free(grammar);
}

const listed_program *find_program(const program_list *list, const char *text)
{
    for (size_t i = 0; i < list->programs.count; i++)
        if (strcmp(list->programs.items[i].text, text) == 0)
            return &list->programs.items[i];
    return NULL;
}

void assert_same_programs(const program_list *a, const program_list *b)
{
    assert_int_equal(a->programs.count, b->programs.count);
    for (size_t i = 0; i < a->programs.count; i++) {
        assert_string_equal(a->programs.items[i].text, b->programs.items[i].text);
        assert_int_equal(a->programs.items[i].cost, b->programs.items[i].cost);
    }
}

void assert_normalised(const sunder_grammar *grammar)
{
    for (uint32_t i = 0; i < grammar->nonterminal_count; i++) {
        double sum = 0;
        SUNDER_EACH_RULE (rule, grammar, i) {
            assert_true(rule->cost >= 0);
            sum += exp2(-sunder_cost_bits(rule->cost));
        }
        assert_near(sum, 1, 1e-9);
    }
}

void assert_near(double value, double expected, double tolerance)
{
    if (!(fabs(value - expected) <= tolerance))
        fail_msg("%.17g is not within %g of %.17g", value, tolerance, expected);
}
