#include "search/bucket/selection.h"

enum {
    /* A few examples tell most programs apart, and each one more slows every stored value. */
    FIRST_EXAMPLES = 8,
    FIRST_EXAMPLES_SIZE = 1024,
};

static bool was_added(const sunder_position *position, uint32_t example)
{
    if (position->added_count > SUNDER_MAX_ADDED_EXAMPLES)
        return true;
    for (uint32_t i = 0; i < position->added_count; i++)
        if (position->added[i] == example)
            return true;
    return false;
}

sunder_selection sunder_select_examples(sunder_judge *judge, const sunder_position *position)
{
    const sunder_examples *examples = &judge->problem->examples;
    sunder_selection chosen = {0};
    size_t size = 0;
    for (uint32_t i = 0; i < examples->count; i++) {
        const uint32_t example = judge->order[i];
        const bool first_few = i < FIRST_EXAMPLES && size < FIRST_EXAMPLES_SIZE;
        if (!first_few && !was_added(position, example))
            continue;
        judge->order[i] = judge->order[chosen.count];
        judge->order[chosen.count] = example;
        SUNDER_PUSH(&chosen, example);
        size += sunder_example_size(examples, example);
    }
    return chosen;
}
