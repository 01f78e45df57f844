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

static bool run(sunder_trial *trial, const sunder_term *term, const sunder_value *inputs,
                sunder_value *output)
{
    sunder_machine machine = {.arena = &trial->values, .steps = STEPS};
    return sunder_evaluate(&machine, term, inputs, output);
}

bool sunder_trial_upholds(sunder_trial *trial, const sunder_term *term,
                          const sunder_term *replacement)
{
    /* Small numbers meet each other, and large ones show where only one of two terms overflows. */
    static const int64_t reaches[] = {10, 2, 150};
    static const uint32_t wildnesses[] = {0, 1, 4, 8};
    sunder_random random = sunder_random_stream(trial->seed, 0);
    sunder_draw draw = {.random = &random, .arena = &trial->values, .longest_inner = SHORT_LIST};
    uint32_t defined = 0;
    for (uint32_t round = 0; round < ROUNDS; round++) {
        sunder_arena_reset(&trial->values);
        draw.most = reaches[round % SUNDER_LENGTH(reaches)];
        draw.least = -draw.most;
        draw.longest = round % ROUNDS_PER_LONG ? SHORT_LIST : LONG_LIST;
        draw.wildness = wildnesses[round % SUNDER_LENGTH(wildnesses)];
        sunder_value inputs[SUNDER_LENGTH(trial->inputs)];
        generate_inputs(&draw, trial, inputs);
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
