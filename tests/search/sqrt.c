#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/table.h"
#include "grammar/random_grammar.h"
#include "grammar/split.h"
#include "search/harness.h"
#include "testing.h"

enum {
    DRAWS = 20000
};

static bool completes(const listed_program *program, const sunder_prefixes *prefixes)
{
    for (uint32_t i = 0; prefixes && i < prefixes->count; i++) {
        const sunder_prefix *prefix = &prefixes->items[i];
        uint32_t same = 0;
        while (same < SUNDER_MIN(prefix->rule_count, program->size) &&
               prefix->rules[same] == program->rules[same])
            same++;
        if (same == prefix->rule_count)
            return true;
    }
    return !prefixes;
}

/* How often each of `all` was heard. Release with free. */
static uint32_t *tally(const program_list *all, const transcript *heard)
{
    sunder_table numbers = {0};
    for (size_t i = 0; i < all->programs.count; i++)
        sunder_table_intern(&numbers, all->programs.items[i].text,
                            strlen(all->programs.items[i].text));
    uint32_t *counts = SUNDER_NEW(uint32_t, all->programs.count);
    for (size_t i = 0; i < heard->programs.count; i++) {
        const heard_program *program = &heard->programs.items[i];
        uint32_t number = 0;
        assert_true(sunder_table_find(&numbers, program->text, strlen(program->text), &number));
        assert_int_equal(program->cost, all->programs.items[number].cost);
        counts[number]++;
    }
    sunder_table_release(&numbers);
    return counts;
}

static double root_of_probability(const listed_program *program, const sunder_prefixes *prefixes)
{
    return completes(program, prefixes) ? exp2(-sunder_cost_bits(program->cost) / 2) : 0;
}

/* Holds each count, and each running total of them, to five standard deviations. */
static void assert_square_root_law(const sunder_grammar *grammar, const sunder_share *share)
{
    program_list all = brute_force(grammar, SUNDER_COST_INFINITE);
    transcript heard = {0};
    sunder_problem problem = plain_problem(grammar, SUNDER_SQRT, &heard);
    outcome end = run_search(&problem, share, DRAWS);
    assert_int_equal(heard.programs.count, DRAWS);
    assert_int_equal(end.position.place, DRAWS - DRAWS % 65536);

    double mass = 0;
    for (size_t i = 0; i < all.programs.count; i++)
        mass += root_of_probability(&all.programs.items[i], share->prefixes);
    uint32_t *counts = tally(&all, &heard);
    double surplus = 0;
    for (size_t i = 0; i < all.programs.count; i++) {
        double mean = DRAWS * root_of_probability(&all.programs.items[i], share->prefixes) / mass;
        assert_true(fabs(counts[i] - mean) <= (mean > 0 ? 5 * sqrt(mean) + 4 : 0));
        surplus += counts[i] - mean;
        assert_true(fabs(surplus) < 5 * sqrt(DRAWS / 4.0));
    }
    free(counts);
    transcript_release(&heard);
    program_list_release(&all);
}

/* A leaf of probability 1/2, and 16 pairs of 1/32 each. The leaf's true chance is 1/5; taking the
 * root of each rule by itself would make it 1/2. */
static const rule_sketch lopsided[] = {{0, 1, 0, {0}}, {0, 1, 2, {1, 1}}, {1, 2, 0, {0}},
                                       {1, 2, 0, {0}}, {1, 2, 0, {0}},    {1, 2, 0, {0}}};

TEST(roots_programs_and_not_rules)
{
    sunder_grammar *grammar = sketch_grammar(lopsided, SUNDER_LENGTH(lopsided));
    assert_square_root_law(grammar, &(sunder_share){.count = 1});
    sunder_grammar_free(grammar);
}

TEST(draws_by_the_square_root_law)
{
    for (uint64_t seed = 0; seed < 12; seed++) {
        sunder_grammar *grammar = random_grammar(seed, false);
        assert_square_root_law(grammar, &(sunder_share){.count = 1});
        sunder_grammar_free(grammar);
    }
}

TEST(shares_draw_by_the_square_root_law)
{
    for (uint64_t seed = 0; seed < 8; seed++) {
        sunder_grammar *grammar = random_grammar(seed, false);
        sunder_split *split = sunder_grammar_split(grammar, 2, SUNDER_BALANCE_SQRT);
        for (uint32_t i = 0; i < 2; i++)
            assert_square_root_law(grammar, &(sunder_share){i, 2, &split->shares[i], {0}});
        sunder_split_free(split);
        sunder_grammar_free(grammar);
    }
}

/* Whether the draws are those of seed 0, share 0 and the beginning. */
static bool draws_the_same(uint64_t seed, sunder_share share, bool pauses)
{
    sunder_grammar *grammar = sketch_grammar(lopsided, SUNDER_LENGTH(lopsided));
    transcript heard = {0};
    sunder_problem problem = plain_problem(grammar, SUNDER_SQRT, &heard);
    const size_t count = 300;
    run_search(&problem, &(sunder_share){.count = 2}, count);
    problem.settings.seed = seed;
    heard.pauses = pauses;
    assert_in_range(run_search(&problem, &share, count).position.place, 0,
                    share.from.place + count);
    bool same = true;
    for (size_t i = 0; i < count; i++)
        same &= strcmp(heard.programs.items[i].text, heard.programs.items[count + i].text) == 0;
    transcript_release(&heard);
    sunder_grammar_free(grammar);
    return same;
}

TEST(draws_depend_on_seed_share_and_position_alone)
{
    assert_true(draws_the_same(0, (sunder_share){.count = 2}, true));
    assert_false(draws_the_same(1, (sunder_share){.count = 2}, false));
    assert_false(draws_the_same(0, (sunder_share){.index = 1, .count = 2}, false));
    assert_false(draws_the_same(0, (sunder_share){.count = 2, .from.place = 7}, false));
}

TEST(ends_under_a_cost_bound_having_tried_all_below_it)
{
    for (uint64_t seed = 0; seed < 8; seed++) {
        sunder_grammar *grammar = random_grammar(seed, false);
        transcript heard = {0};
        sunder_problem problem = plain_problem(grammar, SUNDER_SQRT, &heard);
        problem.settings.max_cost = brute_force_cost(grammar, 1) - 1;
        outcome end = run_search(&problem, NULL, UINT64_MAX);
        assert_int_equal(end.state, SUNDER_SEARCH_AT_MAX_COST);
        assert_int_equal(end.programs, 0);

        problem.settings.max_cost = brute_force_cost(grammar, 10);
        assert_int_equal(run_search(&problem, NULL, UINT64_MAX).state, SUNDER_SEARCH_AT_MAX_COST);
        program_list cheap = brute_force(grammar, problem.settings.max_cost);
        uint32_t *counts = tally(&cheap, &heard);
        for (size_t i = 0; i < cheap.programs.count; i++)
            assert_true(counts[i] > 0);
        free(counts);
        program_list_release(&cheap);
        transcript_release(&heard);
        sunder_grammar_free(grammar);
    }
}

TEST(refuses_an_infinite_grammar)
{
    sunder_grammar *grammar = random_grammar(0, true);
    sunder_problem problem = plain_problem(grammar, SUNDER_SQRT, NULL);
    sunder_error error;
    assert_null(sunder_search_new(&problem, &(sunder_share){.count = 1}, &error));
    assert_non_null(strstr(error.message, "finite"));
    sunder_grammar_free(grammar);
}

TEST(an_empty_share_is_exhausted)
{
    sunder_grammar *grammar = random_grammar(0, false);
    sunder_problem problem = plain_problem(grammar, SUNDER_SQRT, NULL);
    const sunder_share share = {.count = 2, .prefixes = &(sunder_prefixes){0}};
    assert_int_equal(run_search(&problem, &share, 1).state, SUNDER_SEARCH_EXHAUSTED);
    sunder_grammar_free(grammar);
}

TEST(stops_at_a_program_too_large_for_its_memory)
{
    rule_sketch doubling[41] = {[40] = {.owner = 40}};
    for (uint32_t i = 0; i < 40; i++)
        doubling[i] = (rule_sketch){i, 0, 2, {i + 1, i + 1}};
    sunder_grammar *grammar = sketch_grammar(doubling, SUNDER_LENGTH(doubling));
    sunder_problem problem = plain_problem(grammar, SUNDER_SQRT, NULL);
    problem.settings.memory = 1 << 20;
    assert_int_equal(run_search(&problem, NULL, 1).state, SUNDER_SEARCH_OUT_OF_MEMORY);
    sunder_grammar_free(grammar);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(roots_programs_and_not_rules),
        cmocka_unit_test(draws_by_the_square_root_law),
        cmocka_unit_test(shares_draw_by_the_square_root_law),
        cmocka_unit_test(draws_depend_on_seed_share_and_position_alone),
        cmocka_unit_test(ends_under_a_cost_bound_having_tried_all_below_it),
        cmocka_unit_test(refuses_an_infinite_grammar),
        cmocka_unit_test(an_empty_share_is_exhausted),
        cmocka_unit_test(stops_at_a_program_too_large_for_its_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
