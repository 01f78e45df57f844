#include <stdlib.h>
#include <string.h>

#include "base/table.h"
#include "grammar/random_grammar.h"
#include "grammar/split.h"
#include "search/harness.h"
#include "testing.h"

enum {
    SEEDS = 40,
    PROGRAMS = 600,
    MAX_BITS = 40
};

typedef struct trial {
    sunder_grammar *grammar;
    program_list expected; /* all up to the problem's max_cost */
    transcript heard;
    sunder_problem problem;
} trial;

/* Sets the bound to the very cost of a program, where a slip by one would show. */
static void list_enough(trial *t)
{
    for (sunder_cost bound = SUNDER_BIT;
         t->expected.programs.count < PROGRAMS && bound < MAX_BITS * SUNDER_BIT;
         bound += SUNDER_BIT) {
        program_list_release(&t->expected);
        t->expected = brute_force(t->grammar, bound);
    }
    t->problem.settings.max_cost = t->expected.programs.items[t->expected.programs.count - 1].cost;
}

/* Calls `check` on finite and recursive grammars, with and without ties. */
static void on_random_grammars(void (*check)(trial *))
{
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        trial t = {.grammar = random_grammar(seed, seed % 4 >= 2)};
        t.problem = plain_problem(t.grammar, SUNDER_HEAP, &t.heard);
        list_enough(&t);
        check(&t);
        transcript_release(&t.heard);
        program_list_release(&t.expected);
        sunder_grammar_free(t.grammar);
    }
}

static void assert_ordered(const transcript *heard, size_t from)
{
    for (size_t i = from + 1; i < heard->programs.count; i++)
        assert_true(heard->programs.items[i - 1].cost <= heard->programs.items[i].cost);
}

static int compare_programs(const void *left, const void *right)
{
    const heard_program *a = left;
    const heard_program *b = right;
    if (a->cost != b->cost)
        return a->cost < b->cost ? -1 : 1;
    return strcmp(a->text, b->text);
}

static void assert_heard_each_once(trial *t)
{
    heard_program *heard = t->heard.programs.items;
    assert_int_equal(t->heard.programs.count, t->expected.programs.count);
    qsort(heard, t->heard.programs.count, sizeof *heard, compare_programs);
    for (size_t i = 0; i < t->expected.programs.count; i++) {
        assert_string_equal(heard[i].text, t->expected.programs.items[i].text);
        assert_int_equal(heard[i].cost, t->expected.programs.items[i].cost);
    }
}

static void check_whole(trial *t)
{
    outcome end = run_search(&t->problem, NULL, UINT64_MAX);
    assert_ordered(&t->heard, 0);
    assert_heard_each_once(t);
    assert_int_equal(end.programs, t->expected.programs.count);
    assert_true(end.floor > t->problem.settings.max_cost);
    bool has_more = brute_force_cost(t->grammar, end.programs + 1) > t->problem.settings.max_cost;
    assert_int_equal(end.state, has_more ? SUNDER_SEARCH_AT_MAX_COST : SUNDER_SEARCH_EXHAUSTED);

    t->problem.listener = NULL;
    assert_int_equal(run_search(&t->problem, NULL, UINT64_MAX).programs, end.programs);
}

TEST(gives_every_program_once_in_order)
{
    on_random_grammars(check_whole);
}

static void check_shares(trial *t)
{
    for (uint32_t count = 2; count < 40; count *= 4) {
        sunder_split *split = sunder_grammar_split(t->grammar, count, SUNDER_BALANCE_PROBABILITY);
        t->heard.programs.count = 0;
        for (uint32_t i = 0; i < count; i++) {
            size_t first = t->heard.programs.count;
            run_search(&t->problem, &(sunder_share){i, count, &split->shares[i], {0}}, UINT64_MAX);
            assert_ordered(&t->heard, first);
        }
        assert_heard_each_once(t);
        sunder_split_free(split);
    }
}

TEST(shares_give_every_program_once_each_in_order)
{
    on_random_grammars(check_shares);
}

static void check_resuming(trial *t)
{
    sunder_position stop = run_search(&t->problem, NULL, t->expected.programs.count / 2).position;
    assert_int_equal(stop.cost, t->expected.programs.items[t->heard.programs.count].cost);
    /* Programs of the position's own cost come again. */
    while (t->heard.programs.count > 0 &&
           t->heard.programs.items[t->heard.programs.count - 1].cost == stop.cost)
        t->heard.programs.count--;
    size_t before = t->heard.programs.count;
    outcome end = run_search(&t->problem, &(sunder_share){.count = 1, .from = stop}, UINT64_MAX);
    assert_int_equal(end.programs, t->expected.programs.count - before);
    assert_heard_each_once(t);
}

TEST(resumes_from_a_position)
{
    on_random_grammars(check_resuming);
}

static void check_running_out(trial *t)
{
    for (size_t memory = 0; memory < 6000; memory += 250) {
        t->heard.programs.count = 0;
        t->problem.settings.memory = memory;
        outcome end = run_search(&t->problem, NULL, UINT64_MAX);
        assert_true(memory > 0 || end.state == SUNDER_SEARCH_OUT_OF_MEMORY);
        /* Nothing was left out on the way, nor is anything before the position. */
        const listed_program *expected = t->expected.programs.items;
        for (size_t i = 0; i < end.programs; i++)
            assert_int_equal(t->heard.programs.items[i].cost, expected[i].cost);
        if (end.programs < t->expected.programs.count) {
            assert_int_equal(end.state, SUNDER_SEARCH_OUT_OF_MEMORY);
            assert_true(end.position.cost <= expected[end.programs].cost);
        }
    }
}

TEST(skips_nothing_when_memory_runs_out)
{
    on_random_grammars(check_running_out);
}

/* Each program is the last one with one more node, and has to be kept. */
static const rule_sketch chain[] = {{0, 1, 1, {0}}, {0, 1, 0, {0}}};

TEST(stays_within_its_memory_however_deep_the_programs)
{
    const size_t memory = 16 << 20;
    const size_t program_size = 16;
    sunder_grammar *grammar = sketch_grammar(chain, SUNDER_LENGTH(chain));
    sunder_problem problem = plain_problem(grammar, SUNDER_HEAP, NULL);
    problem.settings.memory = memory;
    outcome end = run_search(&problem, NULL, UINT64_MAX);
    assert_int_equal(end.state, SUNDER_SEARCH_OUT_OF_MEMORY);
    assert_in_range(end.programs * program_size, memory / 3, memory);
    sunder_grammar_free(grammar);
}

TEST(follows_a_grammar_deeper_than_the_stack)
{
    const uint32_t depth = 200000;
    rule_sketch *rules = SUNDER_NEW(rule_sketch, depth + 2);
    for (uint32_t i = 0; i < depth; i++)
        rules[i] = (rule_sketch){i, 0, 1, {i + 1}};
    rules[depth] = rules[depth + 1] = (rule_sketch){depth, 1, 0, {0}};
    sunder_grammar *grammar = sketch_grammar(rules, depth + 2);
    sunder_problem problem = plain_problem(grammar, SUNDER_HEAP, NULL);
    outcome end = run_search(&problem, NULL, UINT64_MAX);
    assert_int_equal(end.state, SUNDER_SEARCH_EXHAUSTED);
    assert_int_equal(end.programs, 2);
    sunder_grammar_free(grammar);
    free(rules);
}

TEST(goes_round_cycles_that_cost_nothing)
{
    const rule_sketch rules[] = {
        {0, 0, 1, {1}}, {0, 0, 2, {0, 1}}, {1, 0, 1, {0}}, {1, 0, 1, {1}}, {1, 0, 0, {0}}};
    sunder_grammar *grammar = sketch_grammar(rules, SUNDER_LENGTH(rules));
    transcript heard = {0};
    sunder_problem problem = plain_problem(grammar, SUNDER_HEAP, &heard);
    run_search(&problem, NULL, 100);
    sunder_table distinct = {0};
    for (size_t i = 0; i < heard.programs.count; i++)
        sunder_table_intern(&distinct, heard.programs.items[i].text,
                            strlen(heard.programs.items[i].text));
    assert_int_equal(distinct.count, 100);
    sunder_table_release(&distinct);
    transcript_release(&heard);
    sunder_grammar_free(grammar);
}

TEST(a_listener_ends_the_step)
{
    sunder_grammar *grammar = sketch_grammar(chain, SUNDER_LENGTH(chain));
    transcript heard = {.pauses = true};
    sunder_problem problem = plain_problem(grammar, SUNDER_HEAP, &heard);
    sunder_error error;
    sunder_search *search = sunder_search_new(&problem, &(sunder_share){.count = 1}, &error);
    for (int step = 1; step <= 3; step++) {
        assert_int_equal(sunder_search_step(search, UINT64_MAX), SUNDER_SEARCH_RUNNING);
        assert_int_equal(heard.programs.count, step);
        assert_int_equal(sunder_search_floor(search), (step + 1) * SUNDER_BIT);
    }
    sunder_search_free(search);
    transcript_release(&heard);
    sunder_grammar_free(grammar);
}

TEST(a_grammar_without_programs_is_exhausted)
{
    sunder_grammar *grammar = sketch_grammar(chain, 1);
    sunder_problem problem = plain_problem(grammar, SUNDER_HEAP, NULL);
    outcome end = run_search(&problem, NULL, UINT64_MAX);
    assert_int_equal(end.state, SUNDER_SEARCH_EXHAUSTED);
    assert_int_equal(end.programs, 0);
    sunder_grammar_free(grammar);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gives_every_program_once_in_order),
        cmocka_unit_test(shares_give_every_program_once_each_in_order),
        cmocka_unit_test(resumes_from_a_position),
        cmocka_unit_test(skips_nothing_when_memory_runs_out),
        cmocka_unit_test(stays_within_its_memory_however_deep_the_programs),
        cmocka_unit_test(follows_a_grammar_deeper_than_the_stack),
        cmocka_unit_test(goes_round_cycles_that_cost_nothing),
        cmocka_unit_test(a_listener_ends_the_step),
        cmocka_unit_test(a_grammar_without_programs_is_exhausted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
