#include "guide/rules/predictor.h"

#include "constraint/constrain.h"
#include "grammar/copies.h"
#include "grammar/sample.h"
#include "guide/learner.h"
#include "guide/rules/refine.h"
#include "lang/plugin/opaque.h"
#include "learn/adam.h"
#include "task/json.h"
#include "task/mining/constants.h"
#include "testing.h"

#define LISTS                                                                               \
    "{\"examples\": [{\"inputs\": [[3, 20, 4]], \"output\": [20, 37, 21]}, {\"inputs\": [[" \
    "]], \"output\": []}, {\"inputs\": [[7, 7]], \"output\": [24, 24]}]}"
#define NAMES                                                                             \
    "{\"examples\": [{\"inputs\": [\"Ada, L\"], \"output\": \"Dr. L\"}, {\"inputs\": [\"" \
    "Alan, T\"], \"output\": \"Dr. T\"}]}"
#define NUMBERS \
    "{\"examples\": [{\"inputs\": [1], \"output\": 3}, {\"inputs\": [2], \"output\": 5}]}"

static sunder_error error;
static sunder_tape tape;
static sunder_learner *untrained;

static sunder_task *parse_task(const char *text)
{
    sunder_task *task = sunder_task_parse(text, "task", NULL, &error);
    assert_non_null(task);
    return task;
}

static sunder_grammar *grammar_for(const char *name, const sunder_examples *examples,
                                   sunder_bounds bounds, sunder_pruning pruning)
{
    sunder_dsl *dsl = sunder_dsl_load(name, &error);
    sunder_weights *weights = sunder_weights_load("uniform", 0, &error);
    sunder_grammar *grammar =
        sunder_grammar_constrained(sunder_dsl_with_constants(dsl, examples, &dsl->arena),
                                   examples->type, bounds, pruning, weights, &error);
    assert_non_null(grammar);
    sunder_weights_free(weights);
    sunder_dsl_free(dsl);
    return grammar;
}

static void assert_close_copies(const sunder_guided *guided, const sunder_grammar *original)
{
    assert_copies(guided, original);
    for (uint32_t i = 0; i < guided->grammar->rule_count; i++)
        assert_in_range(guided->grammar->rules[i].cost, 0,
                        original->rules[guided->origins[i]].cost + 6 * SUNDER_BIT);
}

static void check_prediction(const sunder_learner *learner, const char *dsl,
                             const sunder_examples *examples, sunder_bounds bounds,
                             sunder_pruning pruning)
{
    sunder_grammar *grammar = grammar_for(dsl, examples, bounds, pruning);
    sunder_guided guided[2];
    for (int i = SUNDER_REFINE_LITTLE; i <= SUNDER_REFINE_BY_PARENT; i++) {
        guided[i] = sunder_predict(learner->network, &tape, grammar, examples, i);
        assert_close_copies(&guided[i], grammar);
    }
    assert_in_range(guided[SUNDER_REFINE_LITTLE].grammar->nonterminal_count,
                    grammar->nonterminal_count, grammar->nonterminal_count + 1);
    for (int i = 0; i < 2; i++) {
        assert_normalised(guided[i].grammar);
        sunder_guided_release(&guided[i]);
    }
    sunder_grammar_free(grammar);
}

TEST(keeps_the_programs_of_every_kind_of_grammar)
{
    static const struct {
        const char *dsl;
        const char *task;
        sunder_bounds bounds;
        sunder_pruning pruning;
    } cases[] = {
        {"deepcoder", LISTS, {0}, SUNDER_PRUNE_BY_SHAPE},
        {"deepcoder", LISTS, {.size = 6, .variable_depth = 1}, SUNDER_PRUNE_NOTHING},
        {"dreamcoder", LISTS, {.depth = 4}, SUNDER_PRUNE_NOTHING},
        {"list", LISTS, {0}, SUNDER_PRUNE_BY_VALUE},
        {"strings", NAMES, {0}, SUNDER_PRUNE_BY_SHAPE},
        {"arithmetic", NUMBERS, {0}, SUNDER_PRUNE_BY_SHAPE},
    };
    for (size_t i = 0; i < SUNDER_LENGTH(cases); i++) {
        sunder_task *task = parse_task(cases[i].task);
        check_prediction(untrained, cases[i].dsl, &task->examples, cases[i].bounds,
                         cases[i].pruning);
        sunder_task_free(task);
    }
}

TEST(a_grammar_without_programs_stays_so)
{
    sunder_task *task = parse_task(NAMES);
    sunder_grammar *grammar = grammar_for(
        "deepcoder", &task->examples, (sunder_bounds){.variable_depth = 1}, SUNDER_PRUNE_NOTHING);
    sunder_guided guided = sunder_predict(untrained->network, &tape, grammar, &task->examples,
                                          SUNDER_REFINE_BY_PARENT);
    assert_int_equal(guided.grammar->rule_count, 0);
    sunder_guided_release(&guided);
    sunder_grammar_free(grammar);
    sunder_task_free(task);
}

TEST(does_not_refine_past_the_limit_on_rules)
{
    sunder_grammar *grammar = compile_sample((sample){.bounds.size = 60});
    sunder_topic *heads = SUNDER_NEW(sunder_topic, grammar->rule_count);
    bool *chosen = SUNDER_NEW(bool, grammar->rule_count);
    for (uint32_t i = 0; i < grammar->rule_count; i++) {
        heads[i] = i;
        chosen[i] = true;
    }
    sunder_refined refined = sunder_refine_by_slot(grammar, heads, chosen);
    assert_int_equal(refined.guided.grammar->rule_count, grammar->rule_count);
    assert_close_copies(&refined.guided, grammar);
    sunder_guided_release(&refined.guided);
    free(refined.contexts);
    free(chosen);
    free(heads);
    sunder_grammar_free(grammar);
}

TEST(a_model_that_overflows_still_gives_probabilities)
{
    sunder_learner *wild = sunder_learner_new(&sunder_rules_network, NULL, 1, &error);
    for (size_t i = 0; i < wild->parameters.list.count; i++) {
        const sunder_tensor *tensor = wild->parameters.list.items[i].tensor;
        for (size_t j = 0; j < sunder_tensor_size(tensor); j++)
            tensor->values[j] *= 1e30F;
    }
    sunder_task *task = parse_task(LISTS);
    check_prediction(wild, "deepcoder", &task->examples, (sunder_bounds){0}, SUNDER_PRUNE_NOTHING);
    sunder_task_free(task);
    sunder_learner_free(wild);
}

static void write_tile(sunder_host *host, const void *opaque, sunder_value *form)
{
    host->new_list(host, 1, form)->integer = *(const int64_t *)opaque;
}

static const sunder_type *draw_type(sunder_random *random, sunder_arena *arena)
{
    static const sunder_plugin_type tile = {.name = "tile", .write = write_tile};
    static const sunder_type form = {SUNDER_TYPE_LIST, .element = &sunder_int_type};
    static const sunder_type opaque = {SUNDER_TYPE_OPAQUE, .opaque = &tile, .form = &form};
    const sunder_type *leaves[] = {&sunder_int_type,  &sunder_int_type,
                                   &sunder_bool_type, &sunder_string_type,
                                   &opaque,           sunder_bitvector_type(arena, 64)};
    if (sunder_random_below(random, 5) < 2)
        return sunder_list_type(arena, draw_type(random, arena));
    return leaves[sunder_random_below(random, SUNDER_LENGTH(leaves))];
}

static sunder_value draw_value(const sunder_type *type, sunder_random *random, sunder_arena *arena)
{
    static const int64_t numbers[] = {0, 1, -1, 2, 3, 64, INT64_MIN, INT64_MAX, 1LL << 32};
    static const wchar_t characters[] = L"aZ09 ,\t\u00df\u0663\U0001f600";
    const size_t length = sunder_random_below(random, 4);
    sunder_value value = {numbers[sunder_random_below(random, SUNDER_LENGTH(numbers))]};
    if (type->kind == SUNDER_TYPE_BOOL) {
        value.integer &= 1;
    } else if (type->kind == SUNDER_TYPE_OPAQUE) {
        const int64_t content = value.integer;
        *(int64_t *)sunder_opaque_new(arena, sizeof content, &value) = content;
    } else if (type->kind == SUNDER_TYPE_STRING) {
        wchar_t *text = sunder_string_new(arena, 3 * length, &value.string);
        for (size_t i = 0; i < 3 * length; i++)
            text[i] = characters[sunder_random_below(random, SUNDER_LENGTH(characters))];
    } else if (type->kind == SUNDER_TYPE_LIST) {
        sunder_value *items = sunder_list_new(arena, length, &value);
        for (size_t i = 0; i < length; i++)
            items[i] = draw_value(type->element, random, arena);
    }
    return value;
}

static sunder_examples draw_examples(sunder_random *random, sunder_arena *arena)
{
    const uint32_t inputs = (uint32_t)sunder_random_below(random, 6);
    const uint32_t count = (uint32_t)sunder_random_below(random, 6);
    const sunder_type *type = draw_type(random, arena);
    for (uint32_t i = 0; i < inputs; i++)
        type = sunder_function_type(arena, draw_type(random, arena), type);
    sunder_example *items = SUNDER_ARENA_NEW(arena, sunder_example, count);
    for (uint32_t i = 0; i < count; i++) {
        sunder_value *values = SUNDER_ARENA_NEW(arena, sunder_value, inputs);
        for (uint32_t j = 0; j < inputs; j++)
            values[j] = draw_value(sunder_type_parameter(type, j), random, arena);
        items[i] = (sunder_example){values, draw_value(sunder_type_result(type), random, arena)};
    }
    return (sunder_examples){type, items, count, 0};
}

/* Those of the examples, and of two constants. */
static sunder_features features_of(const sunder_examples *examples)
{
    static const sunder_string space = {1, L" "};
    const sunder_term literals[] = {
        {SUNDER_TERM_LITERAL, .literal = {&sunder_int_type, {.integer = 2}}},
        {SUNDER_TERM_LITERAL, .literal = {&sunder_string_type, {.string = &space}}},
    };
    sunder_evidence evidence = sunder_evidence_of(examples);
    sunder_features features = evidence.features;
    evidence.features = (sunder_features){0};
    for (size_t i = 0; i < SUNDER_LENGTH(literals); i++)
        sunder_evidence_for(&evidence, &literals[i], &features);
    sunder_evidence_release(&evidence);
    return features;
}

static bool have_same_features(const sunder_examples *first, const sunder_examples *second)
{
    const sunder_features a = features_of(first);
    const sunder_features b = features_of(second);
    const bool same =
        a.count == b.count && memcmp(a.items, b.items, a.count * sizeof *a.items) == 0;
    free(a.items);
    free(b.items);
    return same;
}

TEST(any_values_give_the_same_features_in_any_order)
{
    for (uint64_t seed = 0; seed < 1000; seed++) {
        sunder_random random = sunder_random_stream(seed, 0);
        sunder_arena arena = {0};
        const sunder_examples examples = draw_examples(&random, &arena);
        sunder_example *items = SUNDER_ARENA_NEW(&arena, sunder_example, examples.count);
        for (uint32_t i = 0; i < examples.count; i++) {
            const uint64_t other = sunder_random_below(&random, i + 1);
            items[i] = items[other];
            items[other] = examples.items[i];
        }
        assert_true(have_same_features(
            &examples, &(sunder_examples){examples.type, items, examples.count, 0}));
        sunder_arena_release(&arena);
    }
}

TEST(the_last_item_of_the_last_of_many_examples_counts)
{
    enum {
        MANY = 300
    };
    sunder_arena arena = {0};
    sunder_value list;
    sunder_value *numbers = sunder_list_new(&arena, MANY, &list);
    sunder_example items[2][MANY];
    for (int i = 0; i < MANY; i++) {
        numbers[i].integer = i;
        items[0][i] = items[1][i] = (sunder_example){&list, list};
    }
    sunder_value *changed = sunder_list_new(&arena, MANY, &items[1][MANY - 1].output);
    memcpy(changed, numbers, MANY * sizeof *numbers);
    changed[MANY - 1].integer = -1;
    const sunder_type *type = sunder_type_parse(&arena, "list(int) -> list(int)", &error);
    assert_false(have_same_features(&(sunder_examples){type, items[0], MANY, 0},
                                    &(sunder_examples){type, items[1], MANY, 0}));
    sunder_arena_release(&arena);
}

/* (map (OPERATION CONSTANT) var0), where the constant is one that has to be mined. */
static sunder_sample draw_sample(const sunder_dsl *dsl, sunder_random *random, sunder_arena *arena)
{
    const bool adds = sunder_random_below(random, 2);
    const int64_t constant = 20 + (int64_t)sunder_random_below(random, 70);
    sunder_example *items = SUNDER_ARENA_NEW(arena, sunder_example, 3);
    for (int i = 0; i < 3; i++) {
        sunder_value *input = SUNDER_ARENA_NEW(arena, sunder_value, 1);
        sunder_value *from = sunder_list_new(arena, 3, input);
        sunder_value *to = sunder_list_new(arena, 3, &items[i].output);
        items[i].inputs = input;
        for (int j = 0; j < 3; j++) {
            from[j].integer = 1 + (int64_t)sunder_random_below(random, 9);
            to[j].integer = adds ? from[j].integer + constant : from[j].integer * constant;
        }
    }
    sunder_buffer text = {0};
    sunder_buffer_format(&text, "(map (%s %d) var0)", adds ? "+" : "*", (int)constant);
    const sunder_sample drawn = {
        .examples = {sunder_type_parse(arena, "list(int) -> list(int)", &error), items, 3, 0},
        .solution = sunder_dsl_program(dsl, text.items, arena, &error),
    };
    free(text.items);
    return drawn;
}

static void train(sunder_learner *learner, const sunder_lessons *lessons, uint32_t batch,
                  uint32_t steps)
{
    const size_t size = sunder_parameters_size(&learner->parameters);
    float *memory = SUNDER_ARENA_NEW(&learner->parameters.arena, float, 4 * size);
    memset(memory, 0, 4 * size * sizeof *memory);
    const sunder_adam adam = {memory, memory + size, memory + 2 * size, memory + 3 * size, size};
    sunder_parameters_flatten(&learner->parameters, adam.values, adam.gradient);
    sunder_tape recorder;
    assert_true(sunder_tape_open(&recorder, SUNDER_TAPE_GRADIENTS, &error));
    sunder_random random = {0};
    for (uint32_t step = 0; step < steps; step++) {
        const sunder_lesson *first = lessons->list.items + step * batch % lessons->list.count;
        sunder_tape_reset(&recorder);
        memset(adam.gradient, 0, size * sizeof *adam.gradient);
        sunder_tape_backward(
            &recorder, learner->kind->loss(learner->network, &recorder, first, batch, &random), 1);
        sunder_adam_step(&adam, step, sunder_adam_rate(0.005, step, steps),
                         sunder_adam_energy(&adam));
    }
    sunder_tape_release(&recorder);
}

static double bits_of_solution(const sunder_learner *learner, const sunder_dsl *dsl,
                               const sunder_sample *task, sunder_refinement refinement)
{
    sunder_planner *planner = sunder_planner_new();
    sunder_derivation derivation = {0};
    const sunder_grammar *grammar = sunder_sample_derive(task, dsl, planner, false, &derivation);
    sunder_guided guided =
        sunder_predict(learner->network, &tape, grammar, &task->examples, refinement);
    SUNDER_VECTOR(uint32_t) holes = {0};
    SUNDER_PUSH(&holes, SUNDER_START);
    sunder_cost cost = 0;
    for (size_t i = 0; i < derivation.count; i++) {
        const uint32_t first = guided.grammar->nonterminals[holes.items[--holes.count]].first_rule;
        const sunder_rule *rule =
            &guided.grammar->rules[first + derivation.items[i] - guided.origins[first]];
        cost += rule->cost;
        for (uint32_t j = rule->arity; j-- > 0;)
            SUNDER_PUSH(&holes, rule->arguments[j]);
    }
    free(holes.items);
    free(derivation.items);
    sunder_guided_release(&guided);
    sunder_planner_free(planner);
    return sunder_cost_bits(cost);
}

TEST(learns_to_read_operations_and_mined_constants_from_examples)
{
    sunder_dsl *dsl = sunder_dsl_parse(
        "small", "(primitives map + * - reverse sort) (constants 0 1 2) (mine (int 4))", &error);
    sunder_learner *learner = sunder_learner_new(&sunder_rules_network, dsl, 1, &error);
    sunder_random random = {0};
    sunder_lessons lessons = {0};
    for (int i = 0; i < 128; i++) {
        const sunder_sample task = draw_sample(dsl, &random, &lessons.arena);
        learner->kind->teach(learner->network, dsl, &task, &random, &lessons);
    }
    assert_int_equal(lessons.list.count, 128);
    train(learner, &lessons, 16, 64);
    for (int i = 0; i < 10; i++) {
        const sunder_sample unseen = draw_sample(dsl, &random, &lessons.arena);
        assert_true(bits_of_solution(untrained, dsl, &unseen, i % 2) > 6);
        assert_true(bits_of_solution(learner, dsl, &unseen, i % 2) < 0.9);
    }
    free(lessons.list.items);
    sunder_arena_release(&lessons.arena);
    sunder_learner_free(learner);

    sunder_dsl_free(dsl);
}

TEST(refuses_a_description_that_makes_no_sense)
{
    static const char *const changes[][2] = {
        {"features", "0"}, {"symbol_rows", "0"}, {"symbol_rows", "1e9"}, {"hidden_width", "null"}};
    for (size_t i = 0; i < SUNDER_LENGTH(changes); i++) {
        cJSON *description = cJSON_Duplicate(untrained->description, true);
        cJSON_ReplaceItemInObject(description, changes[i][0], cJSON_Parse(changes[i][1]));
        assert_null(sunder_rules_network.create(description, &(sunder_parameters){0}, &error));
        assert_non_null(strstr(error.message, changes[i][0]));
        cJSON_Delete(description);
    }
}

static int set_up(void **state __attribute__((unused)))
{
    untrained = sunder_learner_new(&sunder_rules_network, NULL, 0, &error);
    return sunder_tape_open(&tape, SUNDER_TAPE_FORWARD, &error) ? 0 : -1;
}

static int tear_down(void **state __attribute__((unused)))
{
    sunder_learner_free(untrained);
    sunder_tape_release(&tape);
    return 0;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keeps_the_programs_of_every_kind_of_grammar),
        cmocka_unit_test(a_grammar_without_programs_stays_so),
        cmocka_unit_test(does_not_refine_past_the_limit_on_rules),
        cmocka_unit_test(a_model_that_overflows_still_gives_probabilities),
        cmocka_unit_test(any_values_give_the_same_features_in_any_order),
        cmocka_unit_test(the_last_item_of_the_last_of_many_examples_counts),
        cmocka_unit_test(learns_to_read_operations_and_mined_constants_from_examples),
        cmocka_unit_test(refuses_a_description_that_makes_no_sense),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
