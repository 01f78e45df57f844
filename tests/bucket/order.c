/* Without examples, bucket search must meet every program once, whatever its memory and shares. */
#include <stdlib.h>
#include <string.h>

#include "base/random.h"
#include "base/table.h"
#include "bucket/rounding.h"
#include "search/bucket/fingerprints.h"
#include "search/search.h"
#include "task/sygus/sygus.h"
#include "testing.h"

typedef struct tally {
    sunder_table texts;
    bool may_repeat;
    sunder_cost floor; /* before the step */
} tally;

static bool note(void *context, const sunder_find *find)
{
    tally *seen = context;
    sunder_buffer text = {0};
    sunder_term_print(&text, find->program);
    const uint32_t known = seen->texts.count;
    const bool fresh = sunder_table_intern(&seen->texts, text.items, text.count) == known;
    assert_true(fresh || seen->may_repeat);
    assert_true(find->cost >= seen->floor);
    free(text.items);
    return true;
}

/* Stops after `most` programs, and returns where. */
static sunder_position run(const sunder_problem *problem, sunder_share share, uint64_t most)
{
    sunder_error error;
    sunder_search *search = sunder_search_new(problem, &share, &error);
    sunder_search_state state = SUNDER_SEARCH_RUNNING;
    while (state == SUNDER_SEARCH_RUNNING && sunder_search_programs(search) < most) {
        const uint64_t before = sunder_search_programs(search);
        ((tally *)problem->context)->floor = sunder_search_floor(search);
        state = sunder_search_step(search, 37);
        assert_in_range(sunder_search_programs(search) - before, 0, 37);
    }
    assert_int_not_equal(state, SUNDER_SEARCH_OUT_OF_MEMORY);
    const sunder_position position = sunder_search_position(search);
    sunder_search_free(search);
    return position;
}

/* Whole bits and at least one a rule, so that brute force can list a level by its true cost. */
static void round_costs(sunder_grammar *grammar)
{
    for (uint32_t r = 0; r < grammar->rule_count; r++)
        grammar->rules[r].cost = rounded_cost(grammar, &(listed_program){.rules = &r, .size = 1});
}

/* A cost with some hundreds of programs under it, unless they would have to be very long. */
static sunder_cost modest_cost(const sunder_grammar *grammar)
{
    for (sunder_cost cost = 0;; cost += SUNDER_BIT) {
        program_list list = brute_force(grammar, cost);
        const size_t count = list.programs.count;
        program_list_release(&list);
        if (count >= 500 || cost >= 50 * SUNDER_BIT)
            return cost;
    }
}

static sunder_problem problem_of(const sunder_grammar *grammar, size_t memory, tally *seen)
{
    return (sunder_problem){.grammar = grammar,
                            .examples = {.type = grammar->type},
                            .settings = {.method = SUNDER_BUCKET,
                                         .solutions = 1,
                                         .memory = memory,
                                         .max_cost = modest_cost(grammar),
                                         .cost_unit = SUNDER_BIT},
                            .listener = note,
                            .context = seen};
}

static void assert_saw_all(const sunder_problem *problem, tally *seen)
{
    program_list all = brute_force(problem->grammar, problem->settings.max_cost);
    assert_int_equal(seen->texts.count, all.programs.count);
    for (size_t i = 0; i < all.programs.count; i++) {
        const char *text = all.programs.items[i].text;
        assert_true(sunder_table_find(&seen->texts, text, strlen(text), &(uint32_t){0}));
    }
    program_list_release(&all);
    sunder_table_release(&seen->texts);
}

static const size_t memories[] = {0, 4000, 64 << 20};

TEST(shares_together_meet_every_program_once)
{
    for (uint64_t seed = 0; seed < 90; seed++) {
        sunder_grammar *grammar = random_grammar(seed, seed % 4 != 0);
        round_costs(grammar);
        tally seen = {0};
        const sunder_problem problem = problem_of(grammar, memories[seed % 3], &seen);
        const uint32_t shares = 1 + seed % 7;
        for (uint32_t i = 0; i < shares; i++)
            run(&problem, (sunder_share){.index = i, .count = shares}, UINT64_MAX);
        assert_saw_all(&problem, &seen);
        sunder_grammar_free(grammar);
    }
}

TEST(other_shares_with_other_memory_carry_on_from_a_common_position)
{
    for (uint64_t seed = 0; seed < 90; seed++) {
        sunder_grammar *grammar = random_grammar(seed, true);
        round_costs(grammar);
        tally seen = {.may_repeat = true};
        sunder_problem problem = problem_of(grammar, memories[seed % 3], &seen);
        const sunder_position first = run(&problem, (sunder_share){.index = 0, .count = 2}, 150);
        const sunder_position second = run(&problem, (sunder_share){.index = 1, .count = 2}, 120);
        const sunder_position from = sunder_position_common(&first, &second);
        problem.settings.memory = memories[seed / 3 % 3];
        for (uint32_t i = 0; i < 3; i++)
            run(&problem, (sunder_share){.index = i, .count = 3, .from = from}, UINT64_MAX);
        assert_saw_all(&problem, &seen);
        sunder_grammar_free(grammar);
    }
}

TEST(slices_that_were_counted_in_other_lanes_are_not_skipped)
{
    for (uint64_t seed = 0; seed < 30; seed++) {
        sunder_grammar *grammar = random_grammar(seed, true);
        round_costs(grammar);
        tally seen = {.may_repeat = true};
        const sunder_problem problem = problem_of(grammar, memories[seed % 3], &seen);
        sunder_position from = run(&problem, (sunder_share){.count = 1}, 150);
        from.place += 1000;
        from.cramped = true;
        run(&problem, (sunder_share){.count = 1, .from = from}, UINT64_MAX);
        assert_saw_all(&problem, &seen);
        sunder_grammar_free(grammar);
    }
}

TEST(the_floor_bounds_true_costs_however_they_were_rounded)
{
    for (uint64_t seed = 0; seed < 60; seed++) {
        sunder_grammar *grammar = random_grammar(seed, seed % 2);
        tally seen = {0};
        sunder_problem problem = problem_of(grammar, 64 << 20, &seen);
        problem.settings.max_cost = 100 * SUNDER_BIT;
        run(&problem, (sunder_share){.count = 1}, 400);
        assert_true(seen.texts.count > 0);
        sunder_table_release(&seen.texts);
        sunder_grammar_free(grammar);
    }
}

/* Six digits, each of which costs one bit more than it is worth. */
static sunder_task *six_digits(void)
{
    sunder_task *task = sunder_sygus_parse(
        "(define-fun six ((a Int) (b Int) (c Int) (d Int) (e Int) (f Int)) Int a)"
        "(synth-fun g () Int ((S Int ((six D D D D D D))) (D Int (0 1 2 3 4 5 6 7 8 9))))"
        "(constraint (= g 0)) (check-synth)",
        "digits", &(sunder_error){0});
    assert_non_null(task);
    for (uint32_t r = 0; r < task->grammar->rule_count; r++)
        task->grammar->rules[r].cost = SUNDER_MAX(r, 1) * SUNDER_BIT;
    return task;
}

TEST(a_level_of_several_portions_is_met_once)
{
    const int sum = 27;
    uint32_t expected = 0;
    for (int number = 0; number < 1000000; number++) {
        int rest = sum;
        for (int digits = number; digits > 0; digits /= 10)
            rest -= digits % 10;
        expected += rest == 0;
    }
    sunder_task *task = six_digits();
    tally seen = {0};
    sunder_problem problem = problem_of(task->grammar, 64 << 20, &seen);
    const sunder_position from = {.cost = (1 + 6 + sum) * SUNDER_BIT};
    problem.settings.max_cost = from.cost;
    for (uint32_t i = 0; i < 2; i++)
        run(&problem, (sunder_share){.index = i, .count = 2, .from = from}, UINT64_MAX);
    assert_int_equal(seen.texts.count, expected);
    sunder_table_release(&seen.texts);
    sunder_task_free(task);
}

TEST(fingerprints_survive_moving_a_part_at_a_time)
{
    const uint64_t count = 100000;
    sunder_fingerprints set = {0};
    uint32_t most_parts = 0;
    for (uint64_t i = 1; i <= count; i++, set.count++) {
        assert_true(sunder_fingerprints_reserve(&set, 1, SIZE_MAX));
        for (uint32_t parts = 1; sunder_fingerprints_move(&set); parts++)
            most_parts = SUNDER_MAX(most_parts, parts);
        *sunder_fingerprints_slot(&set, sunder_scramble(i)) = sunder_scramble(i);
    }
    assert_true(most_parts > 1);
    for (uint64_t i = 1; i <= 2 * count; i++)
        assert_int_equal(*sunder_fingerprints_slot(&set, sunder_scramble(i)) != 0, i <= count);
    sunder_fingerprints_release(&set);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shares_together_meet_every_program_once),
        cmocka_unit_test(other_shares_with_other_memory_carry_on_from_a_common_position),
        cmocka_unit_test(slices_that_were_counted_in_other_lanes_are_not_skipped),
        cmocka_unit_test(the_floor_bounds_true_costs_however_they_were_rounded),
        cmocka_unit_test(a_level_of_several_portions_is_met_once),
        cmocka_unit_test(fingerprints_survive_moving_a_part_at_a_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
