#include <math.h>

#include "grammar/sample.h"
#include "testing.h"

static double probability(const program_list *list, const char *text)
{
    const listed_program *program = find_program(list, text);
    return program ? exp2(-sunder_cost_bits(program->cost)) : 0;
}

TEST(the_most_specific_weight_holds)
{
    sunder_grammar *grammar = compile_sample((sample){
        .dsl = "(primitives + *) (constants 1 2)",
        .type = "int -> int",
        .weights =
            "{\"default\": 2, \"weights\": {\"*\": 0, \"var0\": 4}, \"contexts\": ["
            " {\"parent\": \"+\", \"weights\": {\"1\": 10}},"
            " {\"parent\": \"+\", \"position\": 1, \"default\": 0, \"weights\": {\"2\": 1}}]}",
        .bounds = {.depth = 2},
    });
    program_list all = brute_force(grammar, SUNDER_COST_INFINITE);
    assert_int_equal(all.programs.count, 6);
    assert_near(probability(&all, "var0"), 0.4, 1e-9);
    assert_near(probability(&all, "(+ 1 2)"), 0.2 * 10 / 16, 1e-9);
    assert_near(probability(&all, "(+ var0 2)"), 0.2 * 4 / 16, 1e-9);
    program_list_release(&all);
    sunder_grammar_free(grammar);
}

TEST(only_the_contexts_named_add_nonterminals)
{
    sunder_grammar *grammar = compile_sample((sample){
        .weights = "{\"weights\": {\"SORT\": 1e308, \"HEAD\": 1e-308},"
                   " \"contexts\": [{\"parent\": \"TAKE\", \"position\": 0, \"default\": 3}]}"});
    assert_int_equal(grammar->nonterminal_count, 3);
    assert_normalised(grammar);
    sunder_grammar_free(grammar);
}

TEST(bad_files_are_refused_with_the_place)
{
    static const char *const cases[][2] = {
        {"{\n  \"default\": oops}", "w.json:2:14: not valid JSON"},
        {"{\"default\": 1,}", "a comma comes before the closing bracket"},
        {"{\"default\": 1 // all\n}", "it has no comments"},
        {"{\"weights\": {\"SORT\\u0000ED\": 2}}", "this escape is a NUL"},
        {"{\"SORT\": 2}", "w.json: unknown key \"SORT\""},
        {"{\"default\": 1, \"default\": 2}", "occurs twice"},
        {"{\"weights\": []}", "must be an object"},
        {"{\"weights\": {\"sort\": 2}}", "w.json: \"sort\" has a weight"},
        {"{\"weights\": {\"var01\": 2}}", "no such name"},
        {"{\"weights\": {\"SORT\": -1}}", "weight of \"SORT\""},
        {"{\"weights\": {\"SORT\": 1e999}}", "weight of \"SORT\""},
        {"{\"weights\": {\"SORT\": \"2\"}}", "weight of \"SORT\""},
        {"{\"weights\": {\"SORT\": 1, \"SORT\": 2}}", "two weights"},
        {"{\"contexts\": {}}", "must be an array"},
        {"{\"contexts\": [{\"parent\": \"SORT\"}, {}]}", "w.json: contexts[1]: \"parent\""},
        {"{\"contexts\": [{\"parent\": \"SROT\"}]}", "w.json: contexts[0]: the parent \"SROT\""},
        {"{\"contexts\": [{\"parent\": \"SORT\", \"position\": 1}]}", "no position 1"},
        {"{\"contexts\": [{\"parent\": \"SORT\", \"position\": 0.5}]}", "whole number"},
        {"{\"contexts\": [{\"parent\": \"SORT\"}, {\"parent\": \"SORT\"}]}", "same parent"},
        {"no-such-file.json", "no-such-file.json: "},
    };
    for (size_t i = 0; i < SUNDER_LENGTH(cases); i++)
        assert_refused((sample){.weights = cases[i][0]}, cases[i][1]);
}

/* Of two rules with weights U and 0.7 V, the second is the likelier with probability 0.35, so
 * the smaller is under half the larger with probability 0.35 / 2 + 0.5 / 1.4. */
TEST(random_weights_are_shuffled_and_decay)
{
    enum {
        DRAWS = 10000
    };
    double first_wins = 0;
    double lopsided = 0;
    for (uint64_t seed = 0; seed < DRAWS; seed++) {
        sunder_grammar *grammar = compile_sample((sample){.dsl = "(primitives not) (constants 1 2)",
                                                          .type = "int",
                                                          .weights = "random",
                                                          .seed = seed});
        const double gap = sunder_cost_bits(grammar->rules[1].cost - grammar->rules[0].cost);
        first_wins += gap > 0;
        lopsided += fabs(gap) > 1;
        assert_normalised(grammar);
        sunder_grammar_free(grammar);
    }
    assert_near(first_wins / DRAWS, 0.5, 0.015);
    assert_near(lopsided / DRAWS, 0.35 / 2 + 0.5 / 1.4, 0.015);
}

/* Published experiments name a seed, so these costs must never change. */
TEST(a_seed_gives_the_same_bits_everywhere)
{
    sunder_grammar *grammar =
        compile_sample((sample){.weights = "random", .seed = 1, .bounds = {.depth = 6}});
    uint64_t digest = 0;
    for (uint32_t i = 0; i < grammar->rule_count; i++)
        digest = digest * 31 + (uint64_t)grammar->rules[i].cost;
    assert_int_equal(digest, 0x8fbb560e441970e);
    sunder_grammar_free(grammar);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_most_specific_weight_holds),
        cmocka_unit_test(only_the_contexts_named_add_nonterminals),
        cmocka_unit_test(bad_files_are_refused_with_the_place),
        cmocka_unit_test(random_weights_are_shuffled_and_decay),
        cmocka_unit_test(a_seed_gives_the_same_bits_everywhere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
