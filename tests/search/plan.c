#include "search/plan.h"

#include <stdlib.h>

#include "base/allowance.h"
#include "base/random.h"
#include "grammar/count.h"
#include "lang/draw.h"
#include "task/mining/constants.h"
#include "testing.h"

static const sunder_type list = {.kind = SUNDER_TYPE_LIST, .element = &sunder_int_type};
static const sunder_type list_to_list = {
    .kind = SUNDER_TYPE_FUNCTION, .parameter = &list, .result = &list};

static const sunder_grammar *plan(sunder_planner *planner, const sunder_settings *settings,
                                  bool by_equivalence)
{
    sunder_error error;
    return sunder_planner_grammar(planner, "deepcoder", &list_to_list, settings, by_equivalence,
                                  &error);
}

static void assert_programs(const sunder_grammar *grammar, const char *expected)
{
    sunder_buffer count = {0};
    sunder_error error;
    assert_true(sunder_grammar_count(grammar, &count, &error));
    assert_string_equal(count.items, expected);
    free(count.items);
}

TEST(forbids_repetition_only_where_nothing_else_prunes_it)
{
    sunder_planner *planner = sunder_planner_new();
    sunder_settings settings = {.weights = "uniform", .bounds = {.depth = 3, .variable_depth = 1}};
    assert_programs(plan(planner, &settings, false), "4752");
    settings.search.prune = true;
    assert_programs(plan(planner, &settings, false), "4746");
    assert_programs(plan(planner, &settings, true), "4752");
    sunder_planner_free(planner);
}

static const sunder_grammar *plan_too_late(sunder_planner *planner, uint32_t depth)
{
    SUNDER_ALLOW(-1, 0);
    return plan(planner, &(sunder_settings){.weights = "uniform", .bounds.depth = depth}, false);
}

TEST(finishes_a_grammar_for_the_second_task_that_has_no_time_for_it)
{
    sunder_planner *planner = sunder_planner_new();
    assert_null(plan_too_late(planner, 3));
    assert_null(plan_too_late(planner, 4));
    const sunder_grammar *grammar = plan_too_late(planner, 3);
    assert_non_null(grammar);
    assert_ptr_equal(plan_too_late(planner, 3), grammar);
    sunder_planner_free(planner);
}

TEST(bounds_the_depth_only_for_sampling)
{
    sunder_planner *planner = sunder_planner_new();
    sunder_settings settings = {.weights = "uniform"};
    assert_programs(plan(planner, &settings, false), "infinite");
    settings.division = SUNDER_DIVIDE_SQRT;
    assert_null(plan(planner, &settings, false));
    settings.search.method = SUNDER_SQRT;
    const sunder_grammar *unasked = plan(planner, &settings, false);
    settings.bounds.depth = SUNDER_SQRT_DEPTH;
    assert_ptr_equal(plan(planner, &settings, false), unasked);
    sunder_planner_free(planner);
}

TEST(keeps_grammars_of_different_seeds_apart)
{
    sunder_planner *planner = sunder_planner_new();
    sunder_settings settings = {.weights = "random", .bounds.depth = 2};
    sunder_cost costs[12];
    for (size_t seed = 0; seed < SUNDER_LENGTH(costs); seed++) {
        settings.search.seed = seed;
        costs[seed] = plan(planner, &settings, false)->rules[0].cost;
        assert_true(seed == 0 || costs[seed] != costs[seed - 1]);
    }
    /* Some are still kept, and the others are made again. */
    for (size_t seed = SUNDER_LENGTH(costs); seed-- > 0;) {
        settings.search.seed = seed;
        assert_int_equal(plan(planner, &settings, false)->rules[0].cost, costs[seed]);
    }
    sunder_planner_free(planner);
}

TEST(splits_only_where_prefixes_are_needed)
{
    sunder_planner *planner = sunder_planner_new();
    sunder_settings settings = {.weights = "uniform", .bounds.depth = 3};
    const sunder_grammar *grammar = plan(planner, &settings, false);
    assert_null(sunder_plan_split(grammar, &settings, 3));
    settings.search.method = SUNDER_HEAP;
    assert_null(sunder_plan_split(grammar, &settings, 1));
    sunder_split *split = sunder_plan_split(grammar, &settings, 3);
    assert_int_equal(split->count, 3);
    sunder_split_free(split);
    sunder_planner_free(planner);
}

static void assert_same_rules(const sunder_grammar *a, const sunder_grammar *b)
{
    assert_int_equal(a->nonterminal_count, b->nonterminal_count);
    assert_int_equal(a->rule_count, b->rule_count);
    for (uint32_t n = 0; n < a->nonterminal_count; n++) {
        assert_int_equal(a->nonterminals[n].first_rule, b->nonterminals[n].first_rule);
        assert_int_equal(a->nonterminals[n].rule_count, b->nonterminals[n].rule_count);
    }
    sunder_buffer heads[2] = {0};
    for (uint32_t r = 0; r < a->rule_count; r++) {
        sunder_term_pack(&heads[0], a->rules[r].head);
        sunder_term_pack(&heads[1], b->rules[r].head);
        assert_true(llabs(a->rules[r].cost - b->rules[r].cost) <= 4);
        assert_int_equal(a->rules[r].arity, b->rules[r].arity);
        for (uint32_t i = 0; i < a->rules[r].arity; i++)
            assert_int_equal(a->rules[r].arguments[i], b->rules[r].arguments[i]);
    }
    assert_int_equal(heads[0].count, heads[1].count);
    assert_memory_equal(heads[0].items, heads[1].items, heads[0].count);
    free(heads[0].items);
    free(heads[1].items);
}

static const sunder_string *draw_string(const sunder_draw *draw)
{
    const sunder_string *string = NULL;
    wchar_t *characters = sunder_string_new(draw->arena, draw->longest, &string);
    for (uint32_t i = 0; i < draw->longest; i++)
        characters[i] = L"ab1 -,"[sunder_random_below(draw->random, 6)];
    return string;
}

static sunder_examples draw_examples(sunder_random *random, const sunder_type *type,
                                     sunder_arena *arena)
{
    enum {
        COUNT = 4
    };
    const sunder_draw draw = {.random = random,
                              .arena = arena,
                              .least = -12,
                              .most = 12,
                              .longest = 8,
                              .string = draw_string};
    sunder_example *items = SUNDER_ARENA_NEW(arena, sunder_example, COUNT);
    for (uint32_t i = 0; i < COUNT; i++) {
        const sunder_value input = sunder_draw_value(&draw, type->parameter);
        items[i] = (sunder_example){.inputs = sunder_arena_copy(arena, &input, sizeof input),
                                    .output = sunder_draw_value(&draw, type->result)};
    }
    return (sunder_examples){.type = type, .items = items, .count = COUNT};
}

TEST(grafts_mined_constants_as_compiling_would_place_them)
{
    static const char *const cases[][3] = {
        {"list", NULL, "list(int) -> list(int)"},
        {"strings", NULL, "string -> string"},
        {"no-constants", "(primitives + take) (mine (int 4))", "list(int) -> list(int)"},
        {"heavy", "(primitives + cons) (constants (list 1) 1) (mine (int 4)) (weights (900 mined))",
         "list(int) -> list(int)"},
    };
    sunder_random random = sunder_random_stream(0, 0);
    sunder_error error;
    uint32_t mined = 0;
    for (uint32_t round = 0; round < 12 * SUNDER_LENGTH(cases); round++) {
        const char *const *words = cases[round % SUNDER_LENGTH(cases)];
        sunder_dsl *dsl = words[1] ? sunder_dsl_parse(words[0], words[1], &error)
                                   : sunder_dsl_load(words[0], &error);
        sunder_arena arena = {0};
        const sunder_examples examples =
            draw_examples(&random, sunder_type_parse(&arena, words[2], &error), &arena);
        const sunder_dsl *extended = sunder_dsl_with_constants(dsl, &examples, &arena);
        mined += extended->count - dsl->count;
        const sunder_settings settings = {.weights = "uniform", .bounds.depth = round % 3 * 2};
        sunder_planner *grafting = sunder_planner_new();
        sunder_planner *compiling = sunder_planner_new();
        sunder_planner_lend(grafting, dsl);
        assert_same_rules(
            sunder_planner_grammar_for(grafting, dsl->name, &examples, &settings, true, &error),
            sunder_planner_compile(compiling, extended, examples.type, &settings, true, &error));
        sunder_planner_free(grafting);
        sunder_planner_free(compiling);
        sunder_arena_release(&arena);
        sunder_dsl_free(dsl);
    }
    assert_true(mined > 20);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(forbids_repetition_only_where_nothing_else_prunes_it),
        cmocka_unit_test(finishes_a_grammar_for_the_second_task_that_has_no_time_for_it),
        cmocka_unit_test(bounds_the_depth_only_for_sampling),
        cmocka_unit_test(keeps_grammars_of_different_seeds_apart),
        cmocka_unit_test(grafts_mined_constants_as_compiling_would_place_them),
        cmocka_unit_test(splits_only_where_prefixes_are_needed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
