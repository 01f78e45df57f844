#include "constraint/trial.h"

#include "lang/draw.h"
#include "lang/interpret.h"

enum {
    ROUNDS = 8000,
    FEWEST_DEFINED = 50,
    SHORT_LIST = 8,
    LONG_LIST = 128,
    ROUNDS_PER_LONG = 13, /* shares no factor with the other cycles */
    STEPS = 100000,
};

/* Two lists are seldom equal by chance, so now and then an input repeats an earlier one. */
static void generate_inputs(const sunder_draw *draw, const sunder_trial *trial,
                            sunder_value *inputs)
{
    for (uint32_t i = 0; i < trial->input_count; i++) {
        const uint64_t twin = sunder_random_below(draw->random, 4 * (uint64_t)trial->input_count);
        inputs[i] = twin < i && sunder_type_equal(trial->inputs[twin], trial->inputs[i])
                        ? inputs[twin]
                        : sunder_draw_value(draw, trial->inputs[i]);
    }
}

static void draw_round(const sunder_trial *trial, uint32_t round, sunder_random *random,
                       sunder_arena *arena, sunder_value *inputs)
{
    /* Small numbers meet each other, and large ones show where only one of two terms overflows. */
    static const int64_t reaches[] = {10, 2, 150};
    static const uint32_t wildnesses[] = {0, 1, 4, 8};
    const int64_t reach = reaches[round % SUNDER_LENGTH(reaches)];
    const sunder_draw draw = {
        .random = random,
        .arena = arena,
        .least = -reach,
        .most = reach,
        .wildness = wildnesses[round % SUNDER_LENGTH(wildnesses)],
        .longest = round % ROUNDS_PER_LONG ? SHORT_LIST : LONG_LIST,
        .longest_inner = SHORT_LIST,
    };
    generate_inputs(&draw, trial, inputs);
}

static bool run(sunder_trial *trial, const sunder_term *term, const sunder_value *inputs,
                sunder_value *output)
{
    sunder_machine machine = {.arena = &trial->values, .steps = STEPS};
    return sunder_evaluate(&machine, term, inputs, output);
}

void sunder_trial_first_rounds(const sunder_trial *trial, uint32_t count, sunder_arena *arena,
                               sunder_round_inputs *rounds)
{
    sunder_random random = sunder_random_stream(trial->seed, 0);
    for (uint32_t round = 0; round < count; round++)
        draw_round(trial, round, &random, arena, rounds[round]);
}

uint32_t sunder_trial_print(sunder_trial *trial, const sunder_term *term,
                            const sunder_value *inputs)
{
    sunder_arena_reset(&trial->values);
    sunder_value output;
    if (!run(trial, term, inputs, &output))
        return 0;
    /* Lists that share their items can be too large to hash. */
    if (!sunder_value_fits(trial->output, output, STEPS))
        return 1;
    return (uint32_t)sunder_value_hash(trial->output, output, 0) | 1;
}

bool sunder_trial_upholds(sunder_trial *trial, const sunder_term *term,
                          const sunder_term *replacement)
{
    sunder_random random = sunder_random_stream(trial->seed, 0);
    uint32_t defined = 0;
    for (uint32_t round = 0; round < ROUNDS; round++) {
        sunder_arena_reset(&trial->values);
        sunder_round_inputs inputs;
        draw_round(trial, round, &random, &trial->values, inputs);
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
