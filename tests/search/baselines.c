#include <stdlib.h>
#include <string.h>

#include "base/table.h"
#include "grammar/random_grammar.h"
#include "grammar/split.h"
#include "search/harness.h"
#include "testing.h"

enum {
    SEEDS = 24,
    PROGRAMS = 120
};

typedef struct trial {
    sunder_grammar *grammar;
    program_list expected; /* all up to the problem's max_cost */
    sunder_table numbers;  /* of their texts */
    transcript heard;
    sunder_problem problem;
} trial;

static bool is_ordered(sunder_method method)
{
    return method == SUNDER_ASTAR || method == SUNDER_THRESHOLD;
}

/* Calls `check` for each baseline, on each kind of grammar that it takes. */
static void on_random_grammars(void (*check)(trial *))
{
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        const bool recursive = seed % 4 >= 2;
        trial t = {.grammar = random_grammar(seed, recursive)};
        const sunder_cost max_cost = brute_force_cost(t.grammar, PROGRAMS);
        t.expected = brute_force(t.grammar, max_cost);
        for (size_t i = 0; i < t.expected.programs.count; i++) {
            const char *text = t.expected.programs.items[i].text;
            sunder_table_intern(&t.numbers, text, strlen(text));
        }
        for (sunder_method method = SUNDER_ASTAR; method <= SUNDER_BFS; method++) {
            t.problem = plain_problem(t.grammar, method, &t.heard);
            t.problem.settings.max_cost = max_cost;
            t.heard.programs.count = 0;
            if (!recursive || !sunder_method_needs_bound(method))
                check(&t);
        }
        sunder_table_release(&t.numbers);
        transcript_release(&t.heard);
        program_list_release(&t.expected);
        sunder_grammar_free(t.grammar);
    }
}

static const listed_program *look_up(const trial *t, size_t heard)
{
    const heard_program *program = &t->heard.programs.items[heard];
    uint32_t number = 0;
    assert_true(sunder_table_find(&t->numbers, program->text, strlen(program->text), &number));
    assert_int_equal(program->cost, t->expected.programs.items[number].cost);
    return &t->expected.programs.items[number];
}

static void assert_heard_each_once(const trial *t)
{
    assert_int_equal(t->heard.programs.count, t->expected.programs.count);
    bool *seen = SUNDER_NEW(bool, t->expected.programs.count);
    for (size_t i = 0; i < t->heard.programs.count; i++) {
        bool *mark = &seen[look_up(t, i) - t->expected.programs.items];
        assert_false(*mark);
        *mark = true;
    }
    free(seen);
}

/* How many rules of the same non-terminal are preferred. */
static uint32_t rank_of(const sunder_grammar *grammar, uint32_t number)
{
    const sunder_rule *own = &grammar->rules[number];
    uint32_t owner = 0;
    while (number - grammar->nonterminals[owner].first_rule >=
           grammar->nonterminals[owner].rule_count)
        owner++;
    uint32_t rank = 0;
    SUNDER_EACH_RULE (rule, grammar, owner)
        rank += rule->cost < own->cost || (rule->cost == own->cost && rule < own);
    return rank;
}

static bool may_precede(const trial *t, const listed_program *a, const listed_program *b)
{
    const sunder_method method = t->problem.settings.method;
    if (is_ordered(method)) {
        const sunder_cost width = method == SUNDER_ASTAR ? 1 : 9 * SUNDER_BIT;
        return a->cost / width <= b->cost / width;
    }
    if (method != SUNDER_DFS)
        return method != SUNDER_BFS || a->size <= b->size;
    size_t i = 0;
    while (a->rules[i] == b->rules[i])
        i++;
    return rank_of(t->grammar, a->rules[i]) < rank_of(t->grammar, b->rules[i]);
}

static void check_whole(trial *t)
{
    const outcome end = run_search(&t->problem, NULL, UINT64_MAX);
    assert_heard_each_once(t);
    assert_int_equal(end.programs, t->expected.programs.count);
    for (size_t i = 1; i < end.programs; i++)
        assert_true(may_precede(t, look_up(t, i - 1), look_up(t, i)));
    const sunder_cost next = brute_force_cost(t->grammar, end.programs + 1);
    const bool has_more = next > t->problem.settings.max_cost;
    assert_int_equal(end.state, has_more ? SUNDER_SEARCH_AT_MAX_COST : SUNDER_SEARCH_EXHAUSTED);
    const bool has_floor = has_more && is_ordered(t->problem.settings.method);
    assert_int_equal(end.floor, has_floor ? next : SUNDER_COST_INFINITE);
}

TEST(each_gives_every_program_once_in_its_own_order)
{
    on_random_grammars(check_whole);
}

static void check_shares(trial *t)
{
    for (uint32_t count = 2; count < 40; count *= 4) {
        sunder_split *split = sunder_grammar_split(t->grammar, count, SUNDER_BALANCE_PROBABILITY);
        t->heard.programs.count = 0;
        for (uint32_t i = 0; i < count; i++)
            run_search(&t->problem, &(sunder_share){i, count, &split->shares[i], {0}}, UINT64_MAX);
        assert_heard_each_once(t);
        sunder_split_free(split);
    }
}

TEST(shares_give_every_program_once)
{
    on_random_grammars(check_shares);
}

static void check_resuming(trial *t)
{
    const outcome stop = run_search(&t->problem, NULL, t->expected.programs.count / 2);
    assert_int_equal(stop.position.cost, is_ordered(t->problem.settings.method) ? stop.floor : 0);
    size_t passed = 0;
    for (size_t i = 0; i < t->heard.programs.count; i++)
        if (t->heard.programs.items[i].cost < stop.position.cost)
            t->heard.programs.items[passed++] = t->heard.programs.items[i];
    t->heard.programs.count = passed;
    run_search(&t->problem, &(sunder_share){.count = 1, .from = stop.position}, UINT64_MAX);
    assert_heard_each_once(t);
}

TEST(all_before_a_position_has_come_and_the_rest_comes_after_it)
{
    on_random_grammars(check_resuming);
}

static void check_short_memory(trial *t)
{
    t->problem.settings.memory = 1;
    assert_int_equal(run_search(&t->problem, NULL, UINT64_MAX).state, SUNDER_SEARCH_OUT_OF_MEMORY);
    for (size_t memory = 200; memory < 8000; memory += memory / 2) {
        t->problem.settings.memory = memory;
        t->heard.programs.count = 0;
        if (run_search(&t->problem, NULL, UINT64_MAX).state != SUNDER_SEARCH_OUT_OF_MEMORY)
            assert_heard_each_once(t);
    }
}

TEST(a_search_that_lacks_memory_says_so)
{
    on_random_grammars(check_short_memory);
}

TEST(sort_and_add_admits_five_rules_a_round)
{
    rule_sketch rules[13] = {{0, 0, 2, {1, 1}}};
    for (uint32_t i = 1; i < SUNDER_LENGTH(rules); i++)
        rules[i] = (rule_sketch){.owner = 1, .bits = 13 - i};
    sunder_grammar *grammar = sketch_grammar(rules, SUNDER_LENGTH(rules));
    transcript heard = {0};
    const sunder_problem problem = plain_problem(grammar, SUNDER_SORT_AND_ADD, &heard);
    assert_int_equal(run_search(&problem, NULL, UINT64_MAX).programs, 144);
    assert_string_equal(heard.programs.items[0].text, "(var0 var12 var12)");
    assert_string_equal(heard.programs.items[24].text, "(var0 var8 var8)");
    assert_string_equal(heard.programs.items[99].text, "(var0 var3 var3)");
    transcript_release(&heard);
    sunder_grammar_free(grammar);
}

TEST(dfs_and_sort_and_add_refuse_an_infinite_grammar)
{
    sunder_grammar *grammar = random_grammar(1, true);
    for (sunder_method method = SUNDER_SORT_AND_ADD; method <= SUNDER_DFS; method++) {
        const sunder_problem problem = plain_problem(grammar, method, NULL);
        sunder_error error;
        assert_null(sunder_search_new(&problem, &(sunder_share){.count = 1}, &error));
    }
    sunder_grammar_free(grammar);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_gives_every_program_once_in_its_own_order),
        cmocka_unit_test(shares_give_every_program_once),
        cmocka_unit_test(all_before_a_position_has_come_and_the_rest_comes_after_it),
        cmocka_unit_test(a_search_that_lacks_memory_says_so),
        cmocka_unit_test(sort_and_add_admits_five_rules_a_round),
        cmocka_unit_test(dfs_and_sort_and_add_refuse_an_infinite_grammar),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
