#include "guide/steps/studio.h"

enum {
    FIRST_EXAMPLES = 8,
    /* So many long ones fill all the places that the network compares. */
    FEWEST_EXAMPLES = 4,
    FIRST_EXAMPLES_SIZE = 1024,
    /* One part in so many of the memory is for encodings. */
    MEMO_PART = 4,
};

static void set_up_bench(sunder_studio *studio, uint32_t count)
{
    const sunder_judge *judge = studio->mission.judge;
    const sunder_toolkit *toolkit = &studio->toolkit;
    sunder_arena *arena = &studio->arena;
    sunder_example examples[SUNDER_MOST_STEP_EXAMPLES];
    int64_t steps = 0;
    for (uint32_t i = 0; i < count; i++) {
        examples[i] = judge->problem->examples.items[studio->examples[i]];
        steps = SUNDER_MAX(steps, judge->steps[studio->examples[i]]);
    }
    sunder_arena_reset(arena);
    sunder_bench *bench = &studio->bench;
    *bench = sunder_bench_make(toolkit, examples, count, toolkit->givens.items,
                               (uint32_t)toolkit->givens.count, steps, arena);
    studio->operators = sunder_policy_match(studio->policy, toolkit, arena);
    sunder_memo_start(&studio->memo, sunder_lens_make(bench, arena));
    sunder_memo_encode_into(&studio->memo, &bench->target, 1, arena);
    sunder_memo_encode_into(&studio->memo, bench->givens, bench->given_count, arena);
}

static uint32_t count_first_examples(const sunder_judge *judge)
{
    const sunder_examples *examples = &judge->problem->examples;
    uint32_t count = 0;
    for (size_t size = 0; count < SUNDER_MIN(examples->count, FIRST_EXAMPLES) &&
                          (count < FEWEST_EXAMPLES || size < FIRST_EXAMPLES_SIZE);
         count++)
        size += sunder_example_size(examples, judge->order[count]);
    return count;
}

bool sunder_studio_open(sunder_studio *studio, const sunder_stepwise *options,
                        const sunder_mission *mission)
{
    const sunder_judge *judge = mission->judge;
    const uint32_t count = count_first_examples(judge);
    *studio = (sunder_studio){.options = *options,
                              .mission = *mission,
                              .policy = options->network,
                              .toolkit = sunder_toolkit_of(judge->problem->grammar)};
    if (count == 0 || studio->toolkit.givens.count == 0 ||
        !sunder_tape_open(&studio->tape, SUNDER_TAPE_FORWARD, &(sunder_error){0}))
        return false;
    const size_t taken =
        sunder_memo_init(&studio->memo, studio->policy, &studio->tape, mission->memory / MEMO_PART);
    studio->mission.memory -= SUNDER_MIN(taken, mission->memory);
    memcpy(studio->examples, judge->order, count * sizeof *studio->examples);
    set_up_bench(studio, count);
    return true;
}

void sunder_studio_release(sunder_studio *studio)
{
    sunder_toolkit_release(&studio->toolkit);
    sunder_tape_release(&studio->tape);
    sunder_memo_release(&studio->memo);
    sunder_arena_release(&studio->arena);
}

bool sunder_studio_add_example(sunder_studio *studio, uint32_t example)
{
    const uint32_t count = studio->bench.example_count;
    for (uint32_t i = 0; i < count; i++)
        if (studio->examples[i] == example)
            return false;
    if (count == SUNDER_MOST_STEP_EXAMPLES)
        return false;
    studio->examples[count] = example;
    set_up_bench(studio, count + 1);
    return true;
}
