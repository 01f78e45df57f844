#include <stdlib.h>
#include <string.h>

#include "grammar/balance.h"
#include "grammar/print.h"
#include "grammar/sample.h"
#include "testing.h"

static uint32_t count_begun(const sunder_prefixes *share, const listed_program *program)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < share->count; i++) {
        const sunder_prefix *prefix = &share->items[i];
        count += prefix->rule_count <= program->size &&
                 memcmp(prefix->rules, program->rules, prefix->rule_count * sizeof(uint32_t)) == 0;
    }
    return count;
}

/* The share, sent as to another rank and made a grammar, holds just the programs that begin with
 * one of its prefixes. Adds to how often each was met. */
static void check_share(const sunder_grammar *grammar, const sunder_prefixes *share,
                        const program_list *all, sunder_cost max_cost, uint32_t *met)
{
    program_list expected = {0};
    for (size_t i = 0; i < all->programs.count; i++) {
        const uint32_t begun = count_begun(share, &all->programs.items[i]);
        met[i] += begun;
        if (begun)
            SUNDER_PUSH(&expected.programs, all->programs.items[i]);
    }
    sunder_buffer bytes = {0};
    sunder_prefixes_pack(&bytes, share);
    sunder_cursor in = {bytes.items, bytes.items + bytes.count};
    const sunder_prefixes sent = sunder_prefixes_unpack(&in, grammar, &expected.arena);
    for (uint32_t i = 0; i < share->count; i++)
        assert_int_equal(sent.items[i].cost, share->items[i].cost);
    sunder_grammar *restricted = sunder_grammar_restrict(grammar, &sent);
    program_list found = brute_force(restricted, max_cost);
    assert_same_programs(&found, &expected);
    program_list_release(&found);
    program_list_release(&expected);
    sunder_grammar_free(restricted);
    free(bytes.items);
}

static void check_split(const sunder_grammar *grammar, uint32_t shares, sunder_balance balance)
{
    const sunder_cost max_cost = brute_force_cost(grammar, 100);
    program_list all = brute_force(grammar, max_cost);
    uint32_t *met = SUNDER_NEW(uint32_t, all.programs.count);
    sunder_split *split = sunder_grammar_split(grammar, shares, balance);
    for (uint32_t i = 0; i < shares; i++)
        check_share(grammar, &split->shares[i], &all, max_cost, met);
    for (size_t i = 0; i < all.programs.count; i++)
        assert_int_equal(met[i], 1);
    sunder_split_free(split);
    free(met);
    program_list_release(&all);
}

TEST(shares_hold_every_program_once)
{
    static const uint32_t shares[] = {1, 2, 3, 7, 40};
    for (uint64_t seed = 0; seed < 60; seed++) {
        const bool recursive = seed >= 30;
        sunder_grammar *grammar = random_grammar(seed, recursive);
        const uint32_t count = shares[seed % SUNDER_LENGTH(shares)];
        check_split(grammar, count, SUNDER_BALANCE_COUNT);
        check_split(grammar, count, SUNDER_BALANCE_PROBABILITY);
        if (!recursive)
            check_split(grammar, count, SUNDER_BALANCE_SQRT);
        sunder_grammar_free(grammar);
    }
}

static void check_sparse_split(sample wanted, uint32_t programs)
{
    sunder_grammar *grammar = compile_sample(wanted);
    for (sunder_balance balance = 0; balance <= SUNDER_BALANCE_SQRT; balance++) {
        sunder_split *split = sunder_grammar_split(grammar, SUNDER_MAX_SHARES, balance);
        for (uint32_t i = 0; i < split->count; i++)
            assert_int_equal(split->shares[i].count, i < programs);
        sunder_balance_report *report = sunder_split_measure(grammar, split);
        assert_int_equal(report->level_count, 1);
        assert_near(report->levels[0].programs.total, programs, 0);
        sunder_balance_report_free(report);
        sunder_split_free(split);
    }
    sunder_grammar_free(grammar);
}

TEST(with_more_shares_than_programs_each_gets_one_or_none)
{
    check_sparse_split((sample){.bounds = {.depth = 2}}, 27);
    check_sparse_split((sample){.bounds = {.depth = 1}}, 1);
    check_sparse_split((sample){.type = "list(int) -> bool"}, 0);
}

static sunder_balance_report *measure(sample wanted, uint32_t shares, sunder_balance balance)
{
    sunder_grammar *grammar = compile_sample(wanted);
    sunder_split *split = sunder_grammar_split(grammar, shares, balance);
    sunder_balance_report *report = sunder_split_measure(grammar, split);
    sunder_split_free(split);
    sunder_grammar_free(grammar);
    return report;
}

static const sample random_depth_6 = {.weights = "random", .seed = 2, .bounds = {.depth = 6}};

static void check_counts(sample wanted, uint32_t shares)
{
    sunder_balance_report *report = measure(wanted, shares, SUNDER_BALANCE_COUNT);
    assert_true(report->levels[report->level_count - 1].programs.total >= 1e12);
    for (uint32_t i = 0; i < report->level_count; i++)
        assert_near(report->levels[i].programs.evenness, 1, 0.1);
    sunder_balance_report_free(report);
}

TEST(shares_are_even_by_count_at_every_level)
{
    for (uint32_t shares = 64; shares <= 1024; shares *= 16) {
        check_counts(random_depth_6, shares);
        check_counts((sample){0}, shares);
    }
}

TEST(shares_are_even_by_the_mass_asked_for)
{
    sunder_balance_report *report = measure(random_depth_6, 4, SUNDER_BALANCE_PROBABILITY);
    assert_near(report->probability.total, 1, 1e-6);
    assert_near(report->probability.evenness, 1, 0.01);
    sunder_balance_report_free(report);
    report = measure(random_depth_6, 16, SUNDER_BALANCE_SQRT);
    assert_near(report->sqrt_mass.total, 1, 1e-6);
    assert_near(report->sqrt_mass.evenness, 1, 0.01);
    sunder_balance_report_free(report);
}

/* Lists the programs without keeping them. The leftmost hole is last, and `slack` is what may be
 * spent beyond the cheapest completion. */
static double enumerate(const sunder_grammar *grammar, const sunder_cost *cheapest, uint32_t *holes,
                        uint32_t count, sunder_cost slack)
{
    if (slack < 0 || count == 0)
        return slack >= 0;
    const uint32_t hole = holes[--count];
    double programs = 0;
    SUNDER_EACH_RULE (rule, grammar, hole) {
        sunder_cost left = slack + cheapest[hole] - rule->cost;
        for (uint32_t i = 0; i < rule->arity; i++)
            left -= cheapest[holes[count + i] = rule->arguments[i]];
        programs += enumerate(grammar, cheapest, holes, count + rule->arity, left);
    }
    holes[count] = hole;
    return programs;
}

static double enumerate_share(const sunder_grammar *grammar, const sunder_prefixes *share,
                              sunder_cost max_cost)
{
    sunder_grammar *restricted = sunder_grammar_restrict(grammar, share);
    sunder_cost *cheapest = SUNDER_NEW(sunder_cost, restricted->nonterminal_count);
    sunder_grammar_cheapest(restricted, cheapest);
    uint32_t holes[64] = {SUNDER_START};
    const double programs =
        enumerate(restricted, cheapest, holes, 1, max_cost - cheapest[SUNDER_START]);
    free(cheapest);
    sunder_grammar_free(restricted);
    return programs;
}

TEST(measured_counts_agree_with_enumeration)
{
    const sample samples[] = {random_depth_6, {0}};
    for (size_t i = 0; i < SUNDER_LENGTH(samples); i++) {
        sunder_grammar *grammar = compile_sample(samples[i]);
        sunder_split *split = sunder_grammar_split(grammar, 64, SUNDER_BALANCE_COUNT);
        sunder_balance_report *report = sunder_split_measure(grammar, split);
        const sunder_balance_level *level = &report->levels[0];
        for (uint32_t j = 0; j < split->count; j++)
            assert_near(enumerate_share(grammar, &split->shares[j], level->cost) /
                            level->programs.shares[j],
                        1, 0.03);
        sunder_balance_report_free(report);
        sunder_split_free(split);
        sunder_grammar_free(grammar);
    }
}

TEST(a_prefix_prints_its_holes)
{
    sunder_grammar *grammar =
        compile_sample((sample){.dsl = "(primitives +)", .type = "int -> int"});
    enum {
        INPUT,
        PLUS
    };
    const uint32_t rules[] = {PLUS, PLUS, INPUT};
    sunder_buffer text = {0};
    sunder_prefix_print(&text, grammar, &(sunder_prefix){.rules = rules, .rule_count = 3});
    assert_string_equal(text.items, "(+ (+ var0 ?) ?)");
    free(text.items);
    sunder_grammar_free(grammar);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shares_hold_every_program_once),
        cmocka_unit_test(with_more_shares_than_programs_each_gets_one_or_none),
        cmocka_unit_test(shares_are_even_by_count_at_every_level),
        cmocka_unit_test(shares_are_even_by_the_mass_asked_for),
        cmocka_unit_test(measured_counts_agree_with_enumeration),
        cmocka_unit_test(a_prefix_prints_its_holes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
