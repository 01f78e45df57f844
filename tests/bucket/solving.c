/* With examples, pruning and kernels must never cost bucket search the cheapest solution. */
#include <stdlib.h>

#include "base/random.h"
#include "bucket/rounding.h"
#include "grammar/compile.h"
#include "lang/interpret.h"
#include "search/lanes/tiers.h"
#include "search/search.h"
#include "testing.h"

typedef struct fixture {
    sunder_arena arena;
    sunder_random random;
    sunder_grammar *grammar;
} fixture;

static fixture fixture_of(const char *dsl_text, const char *type_text, sunder_bounds bounds)
{
    fixture made = {.random = sunder_random_stream(7, 0)};
    sunder_error error;
    sunder_dsl *dsl = dsl_text[0] == '(' ? sunder_dsl_parse("test", dsl_text, &error)
                                         : sunder_dsl_load(dsl_text, &error);
    sunder_weights *weights = sunder_weights_load("uniform", 0, &error);
    const sunder_type *type = sunder_type_parse(&made.arena, type_text, &error);
    made.grammar = sunder_grammar_compile(dsl, type, &bounds, weights, &error);
    assert_non_null(made.grammar);
    sunder_weights_free(weights);
    sunder_dsl_free(dsl);
    return made;
}

static void fixture_release(fixture *with)
{
    sunder_grammar_free(with->grammar);
    sunder_arena_release(&with->arena);
}

static sunder_value random_value(fixture *with, const sunder_type *type, int64_t range)
{
    if (type->kind == SUNDER_TYPE_INT)
        return (sunder_value){
            .integer =
                (int64_t)sunder_random_below(&with->random, (uint64_t)(2 * range + 1)) - range};
    const size_t length = sunder_random_below(&with->random, 7);
    sunder_value *items = SUNDER_ARENA_NEW(&with->arena, sunder_value, length);
    for (size_t i = 0; i < length; i++)
        items[i] = random_value(with, type->element, range);
    return (sunder_value){.list = sunder_arena_copy(&with->arena, &(sunder_list){length, items},
                                                    sizeof(sunder_list))};
}

/* Up to `count` examples of what `program` does; fewer if it is seldom defined. */
static sunder_examples examples_of(fixture *with, const sunder_term *program, uint32_t count,
                                   int64_t range)
{
    const sunder_type *type = with->grammar->type;
    sunder_example *items = SUNDER_ARENA_NEW(&with->arena, sunder_example, count);
    sunder_examples examples = {type, items, 0, 0};
    for (uint32_t tries = 0; tries < 4 * count && examples.count < count; tries++) {
        sunder_value *inputs =
            SUNDER_ARENA_NEW(&with->arena, sunder_value, sunder_type_arity(type));
        for (uint32_t i = 0; i < sunder_type_arity(type); i++)
            inputs[i] = random_value(with, sunder_type_parameter(type, i), range);
        sunder_machine machine = {.arena = &with->arena, .steps = 200};
        items[examples.count].inputs = inputs;
        examples.count += sunder_evaluate(&machine, program, inputs, &items[examples.count].output);
    }
    return examples;
}

typedef struct outcome {
    uint32_t examples;
    sunder_cost order; /* of the first solution */
    sunder_search_state state;
    uint64_t programs;
    sunder_position position;
} outcome;

static bool stop_at_solution(void *context, const sunder_find *find)
{
    outcome *result = context;
    if (find->passed == result->examples)
        result->order = SUNDER_MIN(result->order, find->order);
    return find->passed < result->examples;
}

static sunder_search_settings settings_with(size_t memory)
{
    return (sunder_search_settings){.method = SUNDER_BUCKET,
                                    .prune = true,
                                    .memory = memory,
                                    .max_cost = SUNDER_COST_INFINITE,
                                    .cost_unit = SUNDER_BIT};
}

static outcome search_share(const fixture *with, sunder_examples examples,
                            sunder_search_settings settings, uint32_t index, uint32_t count)
{
    outcome result = {.examples = examples.count, .order = SUNDER_COST_INFINITE};
    const sunder_problem problem = {with->grammar, examples, settings, stop_at_solution,
                                    .context = &result};
    sunder_error error;
    sunder_search *search =
        sunder_search_new(&problem, &(sunder_share){.index = index, .count = count}, &error);
    while (result.state == SUNDER_SEARCH_RUNNING && result.order == SUNDER_COST_INFINITE)
        result.state = sunder_search_step(search, UINT64_MAX);
    result.programs = sunder_search_programs(search);
    result.position = sunder_search_position(search);
    sunder_search_free(search);
    return result;
}

static sunder_cost cheapest_by_brute_force(fixture *with, const program_list *all,
                                           sunder_examples examples)
{
    sunder_cost best = SUNDER_COST_INFINITE;
    sunder_arena arena = {0};
    sunder_examples first = examples;
    first.count = 1;
    for (size_t i = 0; i < all->programs.count; i++) {
        const listed_program *listed = &all->programs.items[i];
        const sunder_cost cost = rounded_cost(with->grammar, listed);
        sunder_arena_reset(&arena);
        const sunder_term *program = sunder_grammar_term(with->grammar, listed->rules, &arena);
        if (cost < best && sunder_examples_score(&first, program) &&
            sunder_examples_score(&examples, program) == examples.count)
            best = cost;
    }
    sunder_arena_release(&arena);
    return best;
}

/* The grammar is first given whole costs, so that the list holds every cheaper rival. */
static void compare_with_brute_force(const char *dsl, const char *type, size_t programs,
                                     uint64_t tasks)
{
    static const size_t memories[] = {0, 300 << 10, 64 << 20};
    static const int64_t ranges[] = {3, 200, 30000, 2000000000, INT64_MAX / 3};
    fixture with = fixture_of(dsl, type, (sunder_bounds){0});
    for (uint32_t r = 0; r < with.grammar->rule_count; r++)
        with.grammar->rules[r].cost =
            rounded_cost(with.grammar, &(listed_program){.rules = &r, .size = 1});
    program_list all = brute_force(with.grammar, brute_force_cost(with.grammar, programs));
    for (uint64_t task = 0; task < tasks; task++) {
        const listed_program *secret =
            &all.programs.items[sunder_random_below(&with.random, all.programs.count)];
        const sunder_examples examples =
            examples_of(&with, sunder_grammar_term(with.grammar, secret->rules, &with.arena),
                        task % 4 ? 5 : 30, ranges[task % 5]);
        if (examples.count == 0)
            continue;
        sunder_search_settings settings = settings_with(memories[task % 3]);
        settings.max_cost = secret->cost;
        settings.kernels = (sunder_kernels)(task / 3 % 4);
        if (!sunder_packed_tiers(settings.kernels))
            settings.kernels = SUNDER_KERNELS_PORTABLE;
        const uint32_t shares = task % 2 ? 1 : 3;
        sunder_cost found = SUNDER_COST_INFINITE;
        for (uint32_t i = 0; i < shares; i++) {
            const outcome result = search_share(&with, examples, settings, i, shares);
            found = SUNDER_MIN(found, result.order);
        }
        assert_int_equal(found, cheapest_by_brute_force(&with, &all, examples));
    }
    program_list_release(&all);
    fixture_release(&with);
}

TEST(packed_lanes_find_a_program_as_cheap_as_brute_force_does)
{
    compare_with_brute_force("deepcoder", "list(int) -> list(int)", 8000, 60);
    compare_with_brute_force("deepcoder", "int -> list(int) -> list(int) -> int", 8000, 60);
}

TEST(boxed_lanes_find_a_program_as_cheap_as_brute_force_does)
{
    compare_with_brute_force("dreamcoder", "list(int) -> list(int)", 2000, 40);
    compare_with_brute_force("dreamcoder", "list(list(int)) -> int -> bool", 2000, 20);
}

/* Few primitives, so that lambdas are soon reached. */
TEST(lambdas_are_found_as_cheap_as_brute_force_finds_them)
{
    static const char *const dsls[] = {
        "(primitives map + * - min) (constants 0 1) (lambdas 1)",
        "(primitives map filter car mod gt? if) (constants 2) (lambdas 1)",
        "(primitives map fold iter cons empty +) (constants 0) (lambdas 1)",
        "(primitives map fold car -) (lambdas 2)",
        "(primitives unfold cdr car empty? eq? +) (constants 1) (lambdas 2)",
    };
    for (size_t i = 0; i < SUNDER_LENGTH(dsls); i++)
        compare_with_brute_force(dsls[i], "list(int) -> list(int)", 4000, 60);
    compare_with_brute_force("(primitives map - car) (lambdas 3)",
                             "list(list(int)) -> list(list(int))", 4000, 60);
}

static sunder_examples examples_of_text(fixture *with, const char *text, uint32_t count,
                                        int64_t range)
{
    sunder_error error;
    return examples_of(with, sunder_term_parse(&with->arena, text, &error), count, range);
}

/* Too deep for brute force, but deep enough to stream several levels and to sieve them. */
TEST(memory_does_not_change_the_cost_of_a_deep_solution)
{
    static const char *const programs[] = {
        "(SCAN1L[+] (MAP[/3] (MAP[**2] (SORT (MAP[**2] (MAP[+1] var0))))))",
        "(ZIPWITH[-] (MAP[*3] (SORT var0)) (MAP[/4] (REVERSE var0)))",
        "(DROP (COUNT[ODD] (SCAN1L[+] var0)) (MAP[*3] (REVERSE var0)))",
    };
    fixture with = fixture_of("deepcoder", "list(int) -> list(int)", (sunder_bounds){0});
    for (size_t i = 0; i < SUNDER_LENGTH(programs); i++) {
        const sunder_examples examples = examples_of_text(&with, programs[i], 6, 300);
        const outcome roomy = search_share(&with, examples, settings_with(64 << 20), 0, 1);
        assert_true(roomy.order < 36 * SUNDER_BIT);
        for (size_t memory = 100 << 10; memory < 2 << 20; memory *= 3)
            assert_int_equal(search_share(&with, examples, settings_with(memory), 0, 1).order,
                             roomy.order);
    }
    fixture_release(&with);
}

TEST(a_conditional_may_guard_an_undefined_branch)
{
    fixture with = fixture_of("(primitives if empty? car) (constants 5)", "list(int) -> int",
                              (sunder_bounds){0});
    const sunder_examples examples =
        examples_of_text(&with, "(if (empty? var0) 5 (car var0))", 40, 99);
    assert_true(search_share(&with, examples, settings_with(1 << 20), 0, 1).order <
                SUNDER_COST_INFINITE);
    fixture_release(&with);
}

TEST(a_lambda_may_hold_what_is_undefined_where_it_is_not_called)
{
    static const struct {
        const char *dsl;
        const char *program;
    } cases[] = {
        {"(primitives map - car) (lambdas 1)", "(map (lambda (x) (- x (car var0))) var0)"},
        {"(primitives map car) (lambdas 1)", "(map (lambda (x) (car var0)) var0)"},
        {"(primitives map if gt? index) (constants 0 2) (lambdas 1)",
         "(map (lambda (x) (if (gt? x 0) (index 2 var0) x)) var0)"},
        {"(primitives map fold - car) (lambdas 2)",
         "(map (lambda (x) (fold var0 x (lambda (y z) (- (- z x) (car var0))))) var0)"},
    };
    for (size_t i = 0; i < SUNDER_LENGTH(cases); i++) {
        fixture with = fixture_of(cases[i].dsl, "list(int) -> list(int)", (sunder_bounds){0});
        const sunder_examples examples = examples_of_text(&with, cases[i].program, 40, 99);
        for (size_t memory = 1; memory < 1 << 30; memory <<= 24) {
            sunder_search_settings settings = settings_with(memory);
            settings.max_cost = 40 * SUNDER_BIT;
            assert_true(search_share(&with, examples, settings, 0, 1).order < SUNDER_COST_INFINITE);
        }
        fixture_release(&with);
    }
}

TEST(an_example_is_added_when_the_first_few_do_not_tell_programs_apart)
{
    fixture with = fixture_of("deepcoder", "list(int) -> int", (sunder_bounds){0});
    enum {
        COUNT = 20
    };
    sunder_value numbers[COUNT][2];
    sunder_list lists[COUNT];
    sunder_value inputs[COUNT];
    sunder_example items[COUNT];
    /* Only the last example, which looks the least telling, shows that the list is filtered. */
    for (int64_t i = 0; i < COUNT; i++) {
        const bool last = i == COUNT - 1;
        numbers[i][0].integer = last ? -7 : 10 * i + 2;
        numbers[i][1].integer = last ? 1 : i * i + 3;
        lists[i] = (sunder_list){2, numbers[i]};
        inputs[i].list = &lists[i];
        items[i] = (sunder_example){&inputs[i], {.integer = last ? 1 : i * i + 10 * i + 5}};
    }
    const outcome result =
        search_share(&with, (sunder_examples){with.grammar->type, items, COUNT, 0},
                     settings_with(1 << 24), 0, 1);
    assert_true(result.order < 15 * SUNDER_BIT);
    assert_int_equal(result.position.added_count, 1);
    assert_int_equal(result.position.added[0], COUNT - 1);
    fixture_release(&with);
}

TEST(an_infinite_grammar_with_few_values_is_exhausted)
{
    fixture with = fixture_of("(primitives SORT REVERSE FILTER[ODD])", "list(int) -> list(int)",
                              (sunder_bounds){0});
    const sunder_examples examples = examples_of_text(&with, "(MAP[+1] var0)", 5, 99);
    assert_int_equal(search_share(&with, examples, settings_with(1 << 24), 0, 1).state,
                     SUNDER_SEARCH_EXHAUSTED);
    fixture_release(&with);
}

TEST(a_program_that_needs_many_steps_is_found_before_the_grammar_is_exhausted)
{
    fixture with = fixture_of("(primitives iter -) (constants 0 7)", "int -> int",
                              (sunder_bounds){.depth = 3});
    const sunder_value inputs[] = {{.integer = 900}, {.integer = 801}, {.integer = 803}};
    const sunder_example items[] = {
        {&inputs[0], {.integer = 0}}, {&inputs[1], {.integer = 7}}, {&inputs[2], {.integer = 7}}};
    const sunder_examples examples = {with.grammar->type, items, 3, 0};
    sunder_search_settings settings = settings_with(1 << 24);
    for (settings.method = SUNDER_BUCKET; settings.method <= SUNDER_HEAP; settings.method++) {
        settings.max_steps = 0;
        assert_true(search_share(&with, examples, settings, 0, 1).order < SUNDER_COST_INFINITE);
        settings.max_steps = 300;
        assert_int_equal(search_share(&with, examples, settings, 0, 1).state,
                         SUNDER_SEARCH_EXHAUSTED);
    }
    fixture_release(&with);
}

TEST(without_pruning_every_program_is_a_candidate)
{
    fixture with = fixture_of("deepcoder", "list(int) -> list(int)",
                              (sunder_bounds){.depth = 3, .variable_depth = 1});
    const sunder_examples examples = examples_of_text(&with, "(cons 5 var0)", 5, INT64_MAX / 3);
    sunder_search_settings settings = settings_with(1 << 24);
    assert_in_range(search_share(&with, examples, settings, 0, 1).programs, 1, 4751);
    settings.prune = false;
    for (settings.memory = 1; settings.memory < 1 << 30; settings.memory <<= 24) {
        const outcome result = search_share(&with, examples, settings, 0, 1);
        assert_int_equal(result.state, SUNDER_SEARCH_EXHAUSTED);
        assert_int_equal(result.programs, 4752);
    }
    fixture_release(&with);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(packed_lanes_find_a_program_as_cheap_as_brute_force_does),
        cmocka_unit_test(boxed_lanes_find_a_program_as_cheap_as_brute_force_does),
        cmocka_unit_test(lambdas_are_found_as_cheap_as_brute_force_finds_them),
        cmocka_unit_test(memory_does_not_change_the_cost_of_a_deep_solution),
        cmocka_unit_test(a_conditional_may_guard_an_undefined_branch),
        cmocka_unit_test(a_lambda_may_hold_what_is_undefined_where_it_is_not_called),
        cmocka_unit_test(an_example_is_added_when_the_first_few_do_not_tell_programs_apart),
        cmocka_unit_test(an_infinite_grammar_with_few_values_is_exhausted),
        cmocka_unit_test(a_program_that_needs_many_steps_is_found_before_the_grammar_is_exhausted),
        cmocka_unit_test(without_pruning_every_program_is_a_candidate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
