#include <math.h>

#include "grammar/copies.h"
#include "grammar/derive.h"
#include "grammar/sample.h"
#include "guide/proposals/read.h"
#include "guide/proposals/weigh.h"
#include "testing.h"

#define PROPOSED "(MAP[*2] (SORT (TAKE (HEAD var0) var0)))"

static const sunder_weighing narcissus = {0};
static const sunder_weighing frequencies = {.frequencies = true};
static const char *const repeated[] = {PROPOSED, PROPOSED, PROPOSED, PROPOSED, PROPOSED, PROPOSED};

static sunder_guided weigh(const sunder_grammar *grammar, const char *const *texts, uint32_t count,
                           sunder_weighing weighing)
{
    sunder_proposals proposals = sunder_proposals_read(grammar, texts, count);
    const sunder_guided guided = sunder_proposals_weigh(grammar, &proposals, weighing);
    sunder_arena_release(&proposals.arena);
    return guided;
}

static double bits_of(const sunder_grammar *grammar, const char *text)
{
    sunder_arena arena = {0};
    sunder_derivation derivation = {0};
    const sunder_term *term = sunder_grammar_parse_term(grammar, text, &arena, &(sunder_error){0});
    assert_non_null(term);
    assert_true(sunder_grammar_derive_term(grammar, term, &derivation));
    double bits = 0;
    for (size_t i = 0; i < derivation.count; i++)
        bits += sunder_cost_bits(grammar->rules[derivation.items[i]].cost);
    free(derivation.items);
    sunder_arena_release(&arena);
    return bits;
}

/* What a program costs once PROPOSED has come six times. */
static double bits_after(sunder_weighing weighing, const char *text)
{
    sunder_grammar *grammar = compile_sample((sample){0});
    sunder_guided guided = weigh(grammar, repeated, SUNDER_LENGTH(repeated), weighing);
    const double bits = bits_of(guided.grammar, text);
    sunder_guided_release(&guided);
    sunder_grammar_free(grammar);
    return bits;
}

static void check_every_weighing(const sunder_grammar *grammar, const sunder_proposals *proposals)
{
    for (uint32_t way = 0; way < 17; way++) {
        const sunder_weighing weighing = {way == 16, way % 8, way & 8};
        sunder_guided guided = sunder_proposals_weigh(grammar, proposals, weighing);
        assert_copies(&guided, grammar);
        assert_normalised(guided.grammar);
        sunder_guided_release(&guided);
    }
}

TEST(guides_keep_the_programs_and_sum_to_one)
{
    const char *const texts[] = {PROPOSED,
                                 PROPOSED,
                                 "(SORT (nonsense (REVERSE var0)))",
                                 "No idea.",
                                 "(map (lambda (x) (+ x 1)) (reverse var0))",
                                 ""};
    const sample samples[] = {{0},
                              {.bounds = {.depth = 4}},
                              {.bounds = {.size = 6}},
                              {.weights = "random"},
                              {.dsl = "list"}};
    for (size_t i = 0; i < SUNDER_LENGTH(samples); i++) {
        sunder_grammar *grammar = compile_sample(samples[i]);
        sunder_grammar_set_rider(grammar, "rider", 5);
        sunder_proposals proposals = sunder_proposals_read(grammar, texts, SUNDER_LENGTH(texts));
        check_every_weighing(grammar, &proposals);
        check_every_weighing(grammar, &(sunder_proposals){0});
        sunder_arena_release(&proposals.arena);
        sunder_grammar_free(grammar);
    }
}

TEST(frequencies_add_one_to_each_count)
{
    const double unused = bits_after(frequencies, "(REVERSE var0)");
    assert_near(unused - bits_after(frequencies, "(SORT var0)"), log2(6 + 1), 1e-6);
}

TEST(neighbours_of_a_repeated_proposal_come_early)
{
    const char *const neighbours[] = {PROPOSED, "(MAP[*2] (SORT (TAKE (TAIL var0) var0)))",
                                      "(MAP[*2] (SORT (DROP (HEAD var0) var0)))",
                                      "(REVERSE " PROPOSED ")"};
    sunder_grammar *plain = compile_sample((sample){0});
    for (size_t i = 0; i < SUNDER_LENGTH(neighbours); i++)
        assert_true(bits_after(narcissus, neighbours[i]) < bits_of(plain, neighbours[i]) - 5);
    assert_true(bits_after(narcissus, PROPOSED) < bits_after(frequencies, PROPOSED) - 3);
    sunder_grammar_free(plain);
}

TEST(each_signal_favours_its_own_programs)
{
    const char *const favoured[] = {
        [SUNDER_SIGNAL_PREFIX] = "(MAP[*2] (SORT var0))",
        [SUNDER_SIGNAL_FRAGMENTS] = "(REVERSE (SORT (TAKE (HEAD var0) var0)))",
        [SUNDER_SIGNAL_EXPLORATION] = "(MAP[*3] (REVERSE var0))",
    };
    for (uint32_t signal = 1; signal < SUNDER_LENGTH(favoured); signal *= 2)
        assert_true(bits_after(narcissus, favoured[signal]) <
                    bits_after((sunder_weighing){.without = signal}, favoured[signal]));
}

TEST(useless_proposals_are_as_good_as_none)
{
    const char *const texts[] = {"", "I cannot help with that.", "(((", "(nonsense)"};
    sunder_grammar *grammar = compile_sample((sample){0});
    sunder_guided useless = weigh(grammar, texts, SUNDER_LENGTH(texts), narcissus);
    sunder_guided none = weigh(grammar, texts, 0, narcissus);
    assert_int_equal(useless.grammar->rule_count, grammar->rule_count);
    for (uint32_t i = 0; i < grammar->rule_count; i++)
        assert_int_equal(useless.grammar->rules[i].cost, none.grammar->rules[i].cost);
    sunder_guided_release(&useless);
    sunder_guided_release(&none);
    sunder_grammar_free(grammar);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(guides_keep_the_programs_and_sum_to_one),
        cmocka_unit_test(frequencies_add_one_to_each_count),
        cmocka_unit_test(neighbours_of_a_repeated_proposal_come_early),
        cmocka_unit_test(each_signal_favours_its_own_programs),
        cmocka_unit_test(useless_proposals_are_as_good_as_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
