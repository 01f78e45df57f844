#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/table.h"
#include "grammar/count.h"
#include "grammar/sample.h"
#include "testing.h"

TEST(deepcoder_has_the_published_numbers_of_programs)
{
    static const char *const published[2][4] = {
        {"26", "4752", "118188098", "70460059046120784"},
        {"26", "4746", "117896336", "70113353168795496"},
    };
    for (int marks = 0; marks < 2; marks++) {
        for (uint32_t depth = 2; depth <= 5; depth++) {
            const sunder_bounds bounds = {
                .depth = depth, .variable_depth = 1, .no_repetition = marks};
            assert_count((sample){.bounds = bounds}, published[marks][depth - 2]);
            assert_count((sample){.bounds = bounds, .weights = "random"},
                         published[marks][depth - 2]);
        }
    }
}

TEST(uniform_and_unbounded_has_one_nonterminal_per_type_and_scope)
{
    sunder_grammar *grammar =
        compile_sample((sample){.dsl = "dreamcoder", .bounds.every_typing = true});
    for (uint32_t i = 0; i < grammar->nonterminal_count; i++)
        for (uint32_t j = 0; j < i; j++)
            assert_false(
                grammar->nonterminals[i].scope == grammar->nonterminals[j].scope &&
                sunder_type_equal(grammar->nonterminals[i].type, grammar->nonterminals[j].type));
    assert_normalised(grammar);
    sunder_grammar_free(grammar);
    assert_count((sample){.dsl = "dreamcoder"}, "infinite");
}

/* Each term of the grammar with every typing comes once, and at the cost of one of its typings but
 * for a shift that all share. */
static void check_one_typing(sample wanted)
{
    sunder_grammar *one = compile_sample(wanted);
    wanted.bounds.every_typing = true;
    sunder_grammar *every = compile_sample(wanted);
    program_list kept = brute_force(one, SUNDER_COST_INFINITE - 1);
    program_list all = brute_force(every, SUNDER_COST_INFINITE - 1);
    sunder_table texts = {0};
    for (size_t i = 0; i < kept.programs.count; i++) {
        const char *text = kept.programs.items[i].text;
        assert_int_equal(sunder_table_intern(&texts, text, strlen(text)), i);
    }
    const sunder_cost shift = find_program(&all, "var0")->cost - find_program(&kept, "var0")->cost;
    bool *matched = SUNDER_NEW(bool, kept.programs.count);
    for (size_t i = 0; i < all.programs.count; i++) {
        const listed_program *typed = &all.programs.items[i];
        uint32_t number = 0;
        assert_true(sunder_table_find(&texts, typed->text, strlen(typed->text), &number));
        matched[number] |=
            llabs(typed->cost - shift - kept.programs.items[number].cost) < SUNDER_BIT >> 20;
    }
    assert_null(memchr(matched, false, kept.programs.count));
    assert_true(kept.programs.count < all.programs.count);
    assert_normalised(one);
    free(matched);
    sunder_table_release(&texts);
    program_list_release(&kept);
    program_list_release(&all);
    sunder_grammar_free(one);
    sunder_grammar_free(every);
}

TEST(a_term_of_several_typings_comes_once)
{
    const char *small = "(primitives empty cons car length map fold) (no-repetition map cons)";
    for (uint32_t type_size = 1; type_size <= 3; type_size++) {
        check_one_typing((sample){.dsl = "(include dreamcoder) (lambdas 0)",
                                  .bounds = {.size = 6, .type_size = type_size}});
        check_one_typing((sample){
            .dsl = small, .weights = "random", .bounds = {.depth = 3, .type_size = type_size}});
        check_one_typing((sample){
            .dsl = small, .bounds = {.size = 8, .type_size = type_size, .no_repetition = true}});
    }
    sunder_grammar *infinite = compile_sample((sample){.dsl = "dreamcoder"});
    assert_normalised(infinite);
    sunder_grammar_free(infinite);
}

static bool derives(sample wanted, const char *program)
{
    sunder_grammar *grammar = compile_sample(wanted);
    program_list list = brute_force(grammar, brute_force_cost(grammar, 2000));
    const bool found = find_program(&list, program) != NULL;
    program_list_release(&list);
    sunder_grammar_free(grammar);
    return found;
}

TEST(functions_are_partial_applications)
{
    const sample mapping = {.dsl = "(primitives map fold + cons empty) (constants 1)",
                            .bounds = {.size = 4}};
    assert_true(derives(mapping, "(map (+ 1) var0)"));
    assert_true(derives(mapping, "(fold var0 empty cons)"));
    assert_false(derives(mapping, "(map + var0)"));
}

TEST(type_variables_stay_within_the_type_size_and_the_programs_type)
{
    sample nesting = {.dsl = "(primitives car cons empty)", .bounds = {.size = 4, .type_size = 1}};
    assert_true(derives(nesting, "(car (cons var0 empty))"));
    nesting.type = "int -> int";
    nesting.bounds.size = 7;
    assert_false(derives(nesting, "(car (car (cons (cons var0 empty) empty)))"));
    nesting.bounds.type_size = 2;
    assert_true(derives(nesting, "(car (car (cons (cons var0 empty) empty)))"));
}

TEST(variable_depth_and_marks_need_no_depth_bound)
{
    const sample deep = {.bounds = {.variable_depth = 2, .no_repetition = true}};
    assert_false(derives(deep, "(SORT var0)"));
    assert_false(derives(deep, "(SORT (SORT var0))"));
    assert_true(derives(deep, "(SORT (REVERSE var0))"));
    assert_count(deep, "infinite");
}

TEST(a_size_bound_leaves_a_distribution)
{
    /* The input, 21 unary primitives on it, 21 × 21 in a row, and 5 ZIPWITH. */
    assert_count((sample){.bounds = {.size = 3}}, "468");
    assert_count((sample){.bounds = {.depth = 2, .size = UINT32_MAX}}, "27");
    sunder_grammar *grammar = compile_sample((sample){.weights = "random", .bounds = {.size = 7}});
    assert_normalised(grammar);
    sunder_grammar_free(grammar);
}

TEST(a_dsl_shapes_and_weighs_its_programs)
{
    sunder_grammar *grammar = compile_sample(
        (sample){.dsl = "(primitives str.++ upper after) (constants \"-\") (outermost str.++)"
                        "(leaf-arguments after) (weights (8 inputs) (0.5 upper))",
                 .type = "string -> string",
                 .weights = "{\"weights\": {\"\\\"-\\\"\": 2}}",
                 .bounds.depth = 3});
    program_list list = brute_force(grammar, SUNDER_COST_INFINITE - 1);
    assert_non_null(find_program(&list, "(str.++ (str.++ var0 var0) (upper var0))"));
    assert_null(find_program(&list, "(upper (str.++ var0 var0))"));
    assert_non_null(find_program(&list, "(after (upper var0) var0)"));
    assert_null(find_program(&list, "(after var0 (upper var0))"));
    assert_near(sunder_cost_bits(find_program(&list, "var0")->cost), -log2(8 / 12.5), 1e-6);
    assert_near(sunder_cost_bits(find_program(&list, "(after var0 var0)")->cost -
                                 find_program(&list, "(after var0 \"-\")")->cost),
                1, 1e-6);
    program_list_release(&list);
    sunder_grammar_free(grammar);
}

TEST(a_grammar_may_have_no_programs)
{
    assert_count((sample){.type = "list(int) -> bool"}, "0");
    assert_count((sample){.type = "list(int) -> int", .bounds = {.size = 1}}, "0");
    assert_count((sample){.bounds = {.depth = 3, .variable_depth = 3}}, "0");
}

TEST(what_is_too_large_is_refused)
{
    assert_refused((sample){.bounds = {.depth = UINT32_MAX}}, "limit of 2000000 rules");
    assert_refused((sample){.bounds = {.size = UINT32_MAX}}, "limit of 2000000 rules");
    assert_refused((sample){.bounds = {.type_size = 17}}, "above the limit of 16");
    assert_refused((sample){.type = "list(t0) -> int"}, "cannot hold a variable");
    sunder_grammar *grammar = compile_sample((sample){.bounds = {.depth = 1000}});
    sunder_buffer count = {0};
    sunder_error error;
    assert_false(sunder_grammar_count(grammar, &count, &error));
    assert_non_null(strstr(error.message, "digits"));
    sunder_grammar_free(grammar);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(deepcoder_has_the_published_numbers_of_programs),
        cmocka_unit_test(uniform_and_unbounded_has_one_nonterminal_per_type_and_scope),
        cmocka_unit_test(a_term_of_several_typings_comes_once),
        cmocka_unit_test(functions_are_partial_applications),
        cmocka_unit_test(type_variables_stay_within_the_type_size_and_the_programs_type),
        cmocka_unit_test(variable_depth_and_marks_need_no_depth_bound),
        cmocka_unit_test(a_size_bound_leaves_a_distribution),
        cmocka_unit_test(a_dsl_shapes_and_weighs_its_programs),
        cmocka_unit_test(a_grammar_may_have_no_programs),
        cmocka_unit_test(what_is_too_large_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
