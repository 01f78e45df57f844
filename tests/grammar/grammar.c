#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/random.h"
#include "grammar/builder.h"
#include "grammar/count.h"
#include "grammar/logarithm.h"
#include "grammar/print.h"
#include "grammar/sample.h"
#include "grammar/size_bound.h"
#include "grammar/sqrt_mass.h"
#include "testing.h"

enum {
    SEEDS = 60
};

TEST(logarithms_agree_with_the_c_library)
{
    sunder_random random = sunder_random_stream(1, 0);
    for (int i = 0; i < 10000; i++) {
        const double x = 200 * sunder_random_fraction(&random) - 100;
        assert_near(sunder_exp2(x) / exp2(x), 1, 1e-14);
        assert_near(sunder_log2(exp2(x)), x, 1e-13);
    }
}

TEST(builder_leaves_out_what_no_program_uses)
{
    enum {
        START,
        BARREN,
        BESIDE_BARREN,
        LEAF,
        COUNT
    };
    const sunder_term head = {.kind = SUNDER_TERM_INPUT};
    sunder_builder builder = {0};
    sunder_builder_rule(&builder, LEAF, (sunder_rule){&head, NULL, 0, 1});
    sunder_builder_rule(&builder, START,
                        (sunder_rule){&head, (uint32_t[]){BESIDE_BARREN, BARREN}, 2, 2});
    sunder_builder_rule(&builder, BARREN, (sunder_rule){&head, (uint32_t[]){BARREN}, 1, 3});
    sunder_builder_rule(&builder, BESIDE_BARREN, (sunder_rule){&head, NULL, 0, 4});
    sunder_builder_rule(&builder, START, (sunder_rule){&head, (uint32_t[]){LEAF}, 1, 5});
    for (int i = 0; i < COUNT; i++)
        sunder_builder_nonterminal(&builder, (sunder_nonterminal){.type = &sunder_int_type});
    sunder_grammar *grammar = sunder_builder_finish(&builder, &sunder_int_type);
    assert_int_equal(grammar->nonterminal_count, 2);
    assert_int_equal(grammar->rule_count, 2);
    assert_int_equal(grammar->rules[0].cost, 5);
    assert_int_equal(grammar->rules[0].arguments[0], 1);
    assert_int_equal(grammar->rules[1].cost, 1);
    sunder_grammar_free(grammar);
}

TEST(cheapest_is_the_first_of_brute_force)
{
    for (uint64_t seed = 0; seed < 2 * SEEDS; seed++) {
        sunder_grammar *grammar = random_grammar(seed, seed >= SEEDS);
        sunder_cost *costs = SUNDER_NEW(sunder_cost, grammar->nonterminal_count);
        sunder_grammar_cheapest(grammar, costs);
        assert_int_equal(costs[SUNDER_START], brute_force_cost(grammar, 1));
        free(costs);
        sunder_grammar_free(grammar);
    }
}

TEST(count_and_sqrt_mass_are_sums_over_all_programs)
{
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        sunder_grammar *grammar = random_grammar(seed, false);
        program_list all = brute_force(grammar, SUNDER_COST_INFINITE);
        sunder_buffer count = {0};
        sunder_error error;
        assert_true(sunder_grammar_count(grammar, &count, &error));
        assert_int_equal(strtoull(count.items, NULL, 10), all.programs.count);
        double sum = 0;
        for (size_t i = 0; i < all.programs.count; i++)
            sum += exp2(-sunder_cost_bits(all.programs.items[i].cost) / 2);
        double *masses = sunder_grammar_sqrt_masses(grammar);
        assert_near(masses[SUNDER_START], log2(sum), 1e-9);
        free(masses);
        free(count.items);
        program_list_release(&all);
        sunder_grammar_free(grammar);
    }
}

/* Leaves the programs of at most `size` nodes, and takes `shift` off their costs. */
static void keep_small(program_list *list, uint32_t size, sunder_cost shift)
{
    size_t kept = 0;
    for (size_t i = 0; i < list->programs.count; i++) {
        listed_program program = list->programs.items[i];
        program.cost -= shift;
        if (program.size <= size)
            list->programs.items[kept++] = program;
    }
    list->programs.count = kept;
}

static void check_size_bound(uint64_t seed, bool recursive, uint32_t size)
{
    sunder_grammar *whole = random_grammar(seed, recursive);
    sunder_error error;
    sunder_grammar *bounded =
        sunder_grammar_bound_size(random_grammar(seed, recursive), size, true, &error);
    const sunder_cost max_cost = brute_force_cost(whole, 50);
    program_list expected = brute_force(whole, max_cost);
    keep_small(&expected, size, 0);
    if (expected.programs.count > 0) {
        const sunder_cost shift = expected.programs.items[0].cost - brute_force_cost(bounded, 1);
        keep_small(&expected, size, shift);
        program_list found = brute_force(bounded, max_cost - shift);
        assert_same_programs(&found, &expected);
        program_list_release(&found);
    }
    program_list_release(&expected);
    sunder_grammar_free(bounded);
    sunder_grammar_free(whole);
}

TEST(size_bound_moves_every_cost_by_the_same_amount)
{
    for (uint64_t seed = 0; seed < 2 * SEEDS; seed++)
        check_size_bound(seed, seed >= SEEDS, 2 + seed % 7);
}

static char *listing(const sunder_grammar *grammar)
{
    sunder_buffer text = {0};
    sunder_grammar_print(&text, grammar);
    return text.items;
}

TEST(listing_puts_the_likeliest_rule_first)
{
    sunder_grammar *grammar = compile_sample((sample){.dsl = "(primitives +) (constants 7)",
                                                      .type = "int",
                                                      .weights = "{\"weights\": {\"7\": 3}}",
                                                      .bounds = {.depth = 2}});
    char *text = listing(grammar);
    assert_string_equal(text, "N0: int\n"
                              "  0.75       7\n"
                              "  0.25       (+ N1 N1)\n"
                              "N1: int, depth 1\n"
                              "  1          7\n");
    free(text);
    sunder_grammar_free(grammar);
}

TEST(a_packed_grammar_comes_back_the_same)
{
    sunder_grammar *grammar = compile_sample(
        (sample){.dsl = "dreamcoder", .weights = "random", .bounds = {.depth = 3, .size = 4}});
    sunder_buffer bytes = {0};
    sunder_grammar_pack(&bytes, grammar);
    sunder_cursor in = {bytes.items, bytes.items + bytes.count};
    sunder_grammar *copy = sunder_grammar_unpack(&in);
    assert_ptr_equal(in.next, in.end);
    free(bytes.items);
    assert_true(sunder_type_equal(copy->type, grammar->type));
    char *texts[] = {listing(grammar), listing(copy)};
    assert_string_equal(texts[0], texts[1]);
    for (uint32_t i = 0; i < grammar->rule_count; i++)
        assert_int_equal(copy->rules[i].cost, grammar->rules[i].cost);
    free(texts[0]);
    free(texts[1]);
    sunder_grammar_free(copy);
    sunder_grammar_free(grammar);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(logarithms_agree_with_the_c_library),
        cmocka_unit_test(builder_leaves_out_what_no_program_uses),
        cmocka_unit_test(cheapest_is_the_first_of_brute_force),
        cmocka_unit_test(count_and_sqrt_mass_are_sums_over_all_programs),
        cmocka_unit_test(size_bound_moves_every_cost_by_the_same_amount),
        cmocka_unit_test(listing_puts_the_likeliest_rule_first),
        cmocka_unit_test(a_packed_grammar_comes_back_the_same),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
