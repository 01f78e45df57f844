#include "search/plan.h"

#include <stdlib.h>

#include "grammar/count.h"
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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(forbids_repetition_only_where_nothing_else_prunes_it),
        cmocka_unit_test(bounds_the_depth_only_for_sampling),
        cmocka_unit_test(keeps_grammars_of_different_seeds_apart),
        cmocka_unit_test(splits_only_where_prefixes_are_needed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
