#include "constraint/trial.h"

#include "base/random.h"
#include "lang/interpret.h"

enum {
    ROUNDS = 8000,
    FEWEST_DEFINED = 50,
    SHORT_LIST = 8,
    LONG_LIST = 128,
    ROUNDS_PER_LONG = 13, /* shares no factor with the other cycles */
    STEPS = 100000,
};

/* Small numbers meet each other, and large ones show where only one of two terms overflows. */
typedef struct generator {
    sunder_random random;
    uint64_t reach;    /* of ordinary numbers */
    uint64_t wildness; /* of eight numbers, so many lie near a point of overflow */
    sunder_arena *arena;
} generator;

static uint64_t below(generator *g, uint64_t bound)
{
    return sunder_random_below(&g->random, bound);
}

static int64_t generate_integer(generator *g)
{
    static const int64_t edges[] = {INT64_MAX,         INT64_MAX,         INT64_MAX / 2 + 2,
                                    INT64_MAX / 3 + 2, INT64_MAX / 4 + 2, 3037000501};
    if (below(g, 8) >= g->wildness)
        return (int64_t)below(g, 2 * g->reach + 1) - (int64_t)g->reach;
    const int64_t edge = edges[below(g, SUNDER_LENGTH(edges))];
    const int64_t near = edge - (int64_t)below(g, 3);
    return below(g, 2) ? near : -near - 1;
}

static sunder_value generate(generator *g, const sunder_type *type, uint64_t longest)
{
    sunder_value value = {0};
    if (type->kind != SUNDER_TYPE_LIST) {
        value.integer = type->kind == SUNDER_TYPE_BOOL ? (int64_t)below(g, 2) : generate_integer(g);
        return value;
    }
    const size_t length = below(g, longest + 1);
    sunder_value *items = sunder_list_new(g->arena, length, &value);
    for (size_t i = 0; i < length; i++)
        items[i] = generate(g, type->element, SHORT_LIST);
    return value;
}

/* Two lists are seldom equal by chance, so now and then an input repeats an earlier one. */
static void generate_inputs(generator *g, const sunder_trial *trial, uint64_t longest,
                            sunder_value *inputs)
{
    for (uint32_t i = 0; i < trial->input_count; i++) {
        const uint64_t twin = below(g, 4 * (uint64_t)trial->input_count);
        inputs[i] = twin < i && sunder_type_equal(trial->inputs[twin], trial->inputs[i])
                        ? inputs[twin]
                        : generate(g, trial->inputs[i], longest);
    }
}

static bool run(sunder_trial *trial, const sunder_term *term, const sunder_value *inputs,
                sunder_value *output)
{
    sunder_machine machine = {.arena = &trial->values, .steps = STEPS};
    return sunder_evaluate(&machine, term, inputs, output);
}

bool sunder_trial_upholds(sunder_trial *trial, const sunder_term *term,
                          const sunder_term *replacement)
{
    static const uint64_t reaches[] = {10, 2, 150};
    static const uint64_t wildnesses[] = {0, 1, 4, 8};
    generator g = {.random = sunder_random_stream(trial->seed, 0), .arena = &trial->values};
    uint32_t defined = 0;
    for (uint32_t round = 0; round < ROUNDS; round++) {
        sunder_arena_reset(&trial->values);
        g.reach = reaches[round % SUNDER_LENGTH(reaches)];
        g.wildness = wildnesses[round % SUNDER_LENGTH(wildnesses)];
        sunder_value inputs[SUNDER_LENGTH(trial->inputs)];
        generate_inputs(&g, trial, round % ROUNDS_PER_LONG ? SHORT_LIST : LONG_LIST, inputs);
        sunder_value wanted;
        sunder_value got;
        if (!run(trial, term, inputs, &wanted)) {
            if (defined * ROUNDS < FEWEST_DEFINED * (round - SUNDER_MIN(round, ROUNDS / 16)))
                return false;
            continue;
        }
        if (!run(trial, replacement, inputs, &got) ||
            !sunder_value_equal(trial->output, wanted, got))
            return false;
        defined++;
    }
    return true;
}
