#include "guide/data/generator.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "constraint/filter.h"
#include "guide/data/sized.h"
#include "lang/infer.h"
#include "search/heap/enumerator.h"
#include "testing.h"

static const sunder_generator_options trees = {.shape = SUNDER_SHAPE_TREE};
static const sunder_generator_options lines = {.shape = SUNDER_SHAPE_LINE};

typedef void sample_check(const sunder_dsl *dsl, const sunder_sample *sample);

/* `language` is a built-in name or the text of a DSL. */
static sunder_dsl *load(const char *language)
{
    sunder_error error;
    sunder_dsl *dsl = *language == '(' ? sunder_dsl_parse("own", language, &error)
                                       : sunder_dsl_load(language, &error);
    if (!dsl)
        fail_msg("%s", error.message);
    return dsl;
}

static const sunder_sample *next(sunder_generator *generator)
{
    sunder_error error;
    const sunder_sample *sample = sunder_generator_next(generator, &error);
    if (!sample)
        fail_msg("%s", error.message);
    return sample;
}

static void check_each(const char *language, const sunder_generator_options *options, int count,
                       sample_check *check)
{
    sunder_error error;
    sunder_dsl *dsl = load(language);
    sunder_generator *generator = sunder_generator_new(dsl, options, 1, 0, &error);
    assert_non_null(generator);
    for (int i = 0; i < count; i++)
        check(dsl, next(generator));
    sunder_generator_free(generator);
    sunder_dsl_free(dsl);
}

static void check_every_kind(int count, sample_check *check)
{
    static const char *const names[] = {"arithmetic", "deepcoder", "dreamcoder", "list", "strings"};
    for (size_t i = 0; i < SUNDER_LENGTH(names); i++)
        check_each(names[i], &trees, count, check);
    check_each("arithmetic", &lines, count, check);
    check_each("deepcoder", &lines, count, check);
}

static bool fits(const sunder_sample *sample, const sunder_term *program)
{
    return sunder_examples_score(&sample->examples, program) == sample->examples.count;
}

static void check_solution(const sunder_dsl *dsl, const sunder_sample *sample)
{
    sunder_error error;
    sunder_arena arena = {0};
    sunder_buffer text = {0};
    sunder_term_print(&text, sample->solution);
    const sunder_task task = {.examples = sample->examples, .solution = text.items};
    sunder_sample read;
    if (!sunder_sample_of_task(&task, dsl, &arena, &read, &error))
        fail_msg("%s: %s", text.items, error.message);
    assert_true(fits(sample, sample->solution));

    const sunder_examples *examples = &sample->examples;
    bool varies = false;
    for (uint32_t i = 1; i < examples->count; i++)
        varies |= !sunder_value_equal(sunder_type_result(examples->type), examples->items[0].output,
                                      examples->items[i].output);
    assert_true(varies);
    for (uint32_t i = 0; i < sunder_type_arity(examples->type); i++)
        assert_non_null(strstr(text.items, (char[]){'v', 'a', 'r', (char)('0' + i), 0}));

    const uint32_t variables = sunder_type_arity(examples->type) + sample->statement_count;
    for (uint32_t v = 0; sample->statement_count && v < variables; v++) {
        assert_int_equal(read.statement_count, sample->statement_count);
        assert_true(sunder_type_equal(read.variables[v].type, sample->variables[v].type));
        for (uint32_t i = 0; i < examples->count; i++)
            assert_true(sunder_value_equal(read.variables[v].type, read.variables[v].values[i],
                                           sample->variables[v].values[i]));
    }
    free(text.items);
    sunder_arena_release(&arena);
}

TEST(solutions_fit_varied_examples_and_read_back)
{
    check_every_kind(300, check_solution);
}

static void check_derivation(const sunder_dsl *dsl, const sunder_sample *sample)
{
    sunder_planner *planner = sunder_planner_new();
    sunder_derivation derivation = {0};
    sunder_arena arena = {0};
    const sunder_grammar *grammar = sunder_sample_derive(sample, dsl, planner, true, &derivation);
    assert_non_null(grammar);
    assert_true(fits(sample, sunder_grammar_term(grammar, derivation.items, &arena)));
    sunder_filter *filter = sunder_filter_new(grammar);
    assert_true(!filter || sunder_filter_admits(filter, derivation.items));
    sunder_filter_free(filter);
    sunder_arena_release(&arena);
    free(derivation.items);
    sunder_planner_free(planner);
}

TEST(the_grammar_of_solve_derives_each_solution)
{
    check_every_kind(100, check_derivation);
}

TEST(solutions_keep_to_constraints_and_bounds)
{
    static const char language[] = "(primitives + - * max) (constants 1 2 3) (max-size 9)"
                                   "(constraints (forbid (* ?a ?a)) (unique -) (contains max))";
    check_each(language, &trees, 50, check_derivation);
    check_each(language, &lines, 50, check_derivation);
}

/* Tries each argument in place of the call that stands in `*slot`, and so on below. */
static void check_calls(const sunder_sample *sample, const sunder_term *const *root,
                        const sunder_term **slot, const sunder_type *const *inputs)
{
    const sunder_term *call = *slot;
    for (uint32_t i = call->kind == SUNDER_TERM_APPLY; i < call->count; i++) {
        check_calls(sample, root, (const sunder_term **)&call->children[i], inputs);
        if (call->kind != SUNDER_TERM_APPLY)
            continue;
        sunder_error error;
        sunder_arena arena = {0};
        *slot = call->children[i];
        const sunder_type *whole = sample->examples.type;
        const sunder_type *type =
            sunder_term_infer(&arena, *root, inputs, sunder_type_arity(whole), &error);
        if (type && sunder_type_equal(type, sunder_type_result(whole)) && fits(sample, *root)) {
            sunder_buffer text = {0};
            *slot = call;
            sunder_term_print(&text, *root);
            fail_msg("%s has dead code", text.items);
        }
        *slot = call;
        sunder_arena_release(&arena);
    }
}

static void check_live(const sunder_dsl *dsl, const sunder_sample *sample)
{
    (void)dsl;
    const sunder_type *inputs[SUNDER_MAX_GENERATED_INPUTS];
    const uint32_t arity = sunder_type_arity(sample->examples.type);
    for (uint32_t i = 0; i < arity; i++)
        inputs[i] = sunder_type_parameter(sample->examples.type, i);
    sunder_arena arena = {0};
    const sunder_term *root = sunder_term_copy(&arena, sample->solution);
    check_calls(sample, &root, &root, inputs);
    sunder_arena_release(&arena);

    uint64_t used = 0;
    for (uint32_t i = 0; i < sample->statement_count; i++)
        for (uint32_t j = 0; j < sample->statements[i].arity; j++)
            used |= UINT64_C(1) << sample->statements[i].arguments[j];
    if (sample->statement_count > 0)
        assert_int_equal(used, (UINT64_C(1) << (arity + sample->statement_count - 1)) - 1);
}

TEST(no_call_can_be_left_out)
{
    check_every_kind(300, check_live);
}

static void check_no_lone_call_fits(const sunder_dsl *dsl, const sunder_sample *sample)
{
    const sunder_term input = {SUNDER_TERM_INPUT, .index = 0};
    assert_false(fits(sample, &input));
    for (uint32_t i = 0; i < dsl->count; i++) {
        const sunder_term *children[] = {dsl->entries[i].term, &input};
        if (sunder_type_equal(dsl->entries[i].type, sample->examples.type))
            assert_false(fits(sample, &(sunder_term){SUNDER_TERM_APPLY, 2, .children = children}));
    }
}

/* As (MAP[*2] (MAP[*2] var0)) would, which has no dead code. */
TEST(no_program_does_what_one_call_does)
{
    sunder_error error;
    sunder_arena arena = {0};
    sunder_generator_options options = {
        .type = sunder_type_parse(&arena, "list(int) -> list(int)", &error), .size = {true, 3, 3}};
    check_each("deepcoder", &options, 2000, check_no_lone_call_fits);
    options.shape = SUNDER_SHAPE_LINE;
    options.size = (sunder_span){true, 2, 2};
    check_each("deepcoder", &options, 2000, check_no_lone_call_fits);
    sunder_arena_release(&arena);
}

static uint64_t digest(const sunder_dsl *dsl, uint64_t seed, uint64_t stream)
{
    sunder_error error;
    sunder_generator *generator = sunder_generator_new(dsl, &lines, seed, stream, &error);
    uint64_t hash = 0;
    for (int i = 0; i < 20; i++) {
        const sunder_examples *examples = &next(generator)->examples;
        hash =
            sunder_value_hash(sunder_type_result(examples->type), examples->items[0].output, hash);
    }
    sunder_generator_free(generator);
    return hash;
}

TEST(seed_and_stream_decide_the_tasks)
{
    sunder_dsl *dsl = load("deepcoder");
    assert_int_equal(digest(dsl, 1, 2), digest(dsl, 1, 2));
    assert_int_not_equal(digest(dsl, 1, 2), digest(dsl, 1, 3));
    assert_int_not_equal(digest(dsl, 1, 2), digest(dsl, 2, 2));
    sunder_dsl_free(dsl);
}

/* The total variation distance from the uniform distribution over the bins that were drawn. */
static double unevenness(const sunder_histogram *histogram, const uint64_t *counts)
{
    double total = 0;
    double bins = 0;
    double distance = 0;
    for (uint32_t bin = 0; bin < SUNDER_SALIENT_BINS; bin++) {
        total += (double)counts[bin];
        bins += histogram->drawn[bin] > 0;
    }
    for (uint32_t bin = 0; bin < SUNDER_SALIENT_BINS; bin++)
        distance += histogram->drawn[bin] ? fabs((double)counts[bin] / total - 1 / bins) / 2 : 0;
    return distance;
}

TEST(homogenization_flattens_each_variable)
{
    for (sunder_salient salient = 0; salient < SUNDER_SALIENT_COUNT; salient++) {
        sunder_error error;
        const sunder_generator_options options = {.salients = 1U << salient};
        const bool of_text =
            salient == SUNDER_SALIENT_SIZE || salient == SUNDER_SALIENT_STRING_LENGTH;
        sunder_dsl *dsl = load(of_text ? "strings" : "deepcoder");
        sunder_generator *generator = sunder_generator_new(dsl, &options, 1, 0, &error);
        for (int i = 0; i < 2000; i++)
            next(generator);
        const sunder_histogram *histogram =
            &sunder_generator_homogenizer(generator)->histograms[salient];
        assert_true(unevenness(histogram, histogram->kept) <
                    0.75 * unevenness(histogram, histogram->drawn));
        sunder_generator_free(generator);
        sunder_dsl_free(dsl);
    }
}

static void draw_sized(const sunder_grammar *grammar, const sunder_sized *sized,
                       sunder_random *random, uint32_t nonterminal, uint32_t size, uint32_t **out)
{
    uint32_t sizes[SUNDER_MAX_ARITY];
    const sunder_rule *rule =
        sunder_family_draw(sunder_sized_draw(sized, random, nonterminal, size, sizes), random);
    *(*out)++ = (uint32_t)(rule - grammar->rules);
    for (uint32_t i = 0; i < rule->arity; i++)
        draw_sized(grammar, sized, random, rule->arguments[i], sizes[i], out);
}

TEST(trees_of_a_size_come_as_often_as_the_grammar_says)
{
    enum {
        SIZE = 4,
        DRAWS = 100000
    };
    sunder_error error;
    sunder_arena arena = {0};
    sunder_dsl *dsl = load("(primitives + neg) (constants 1) (weights (3 +) (2 1))");
    sunder_weights *weights = sunder_weights_load("uniform", 0, &error);
    sunder_grammar *grammar =
        sunder_grammar_compile(dsl, sunder_type_parse(&arena, "int -> int", &error),
                               &(sunder_bounds){.depth = SIZE}, weights, &error);
    const sunder_sized *sized = sunder_sized_new(grammar, SIZE, &arena);
    sunder_random random = sunder_random_stream(1, 0);
    uint32_t(*drawn)[SIZE] = sunder_allocate(DRAWS, sizeof *drawn);
    for (int i = 0; i < DRAWS; i++)
        draw_sized(grammar, sized, &random, SUNDER_START, SIZE, &(uint32_t *){drawn[i]});

    sunder_enumerator *enumerator = sunder_enumerator_new(grammar, NULL, 1 << 26);
    double scale = 0;
    int all = 0;
    for (sunder_cost cost; sunder_enumerator_next(enumerator, &cost) == SUNDER_SEARCH_RUNNING;) {
        const uint32_t *derivation = sunder_enumerator_derivation(enumerator);
        if (sunder_derivation_length(grammar, derivation) != SIZE)
            continue;
        int count = 0;
        for (int i = 0; i < DRAWS; i++)
            count += memcmp(drawn[i], derivation, sizeof *drawn) == 0;
        const double probability = exp2(-sunder_cost_bits(cost));
        scale = all ? scale : count / probability;
        assert_true(fabs(count - scale * probability) < 6 * sqrt(scale * probability));
        all += count;
    }
    assert_int_equal(all, DRAWS);
    sunder_enumerator_free(enumerator);
    free(drawn);
    sunder_grammar_free(grammar);
    sunder_weights_free(weights);
    sunder_dsl_free(dsl);
    sunder_arena_release(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(solutions_fit_varied_examples_and_read_back),
        cmocka_unit_test(the_grammar_of_solve_derives_each_solution),
        cmocka_unit_test(solutions_keep_to_constraints_and_bounds),
        cmocka_unit_test(no_call_can_be_left_out),
        cmocka_unit_test(no_program_does_what_one_call_does),
        cmocka_unit_test(seed_and_stream_decide_the_tasks),
        cmocka_unit_test(homogenization_flattens_each_variable),
        cmocka_unit_test(trees_of_a_size_come_as_often_as_the_grammar_says),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
