#include "search/position.h"

#include <string.h>

static bool adds_all(const sunder_position *position)
{
    return position->added_count > SUNDER_MAX_ADDED_EXAMPLES;
}

void sunder_position_add_example(sunder_position *position, uint32_t example)
{
    if (adds_all(position))
        return;
    uint32_t *added = position->added;
    uint32_t count = position->added_count;
    uint32_t slot = 0;
    while (slot < count && added[slot] < example)
        slot++;
    if (slot < count && added[slot] == example)
        return;
    position->added_count++;
    if (adds_all(position))
        return;
    memmove(&added[slot + 1], &added[slot], (count - slot) * sizeof *added);
    added[slot] = example;
}

static bool same_examples(const sunder_position *a, const sunder_position *b)
{
    if (adds_all(a) || adds_all(b))
        return adds_all(a) && adds_all(b);
    return a->added_count == b->added_count &&
           memcmp(a->added, b->added, a->added_count * sizeof *a->added) == 0;
}

static void add_examples_of(sunder_position *position, const sunder_position *other)
{
    if (adds_all(other)) {
        position->added_count = other->added_count;
        return;
    }
    for (uint32_t i = 0; i < other->added_count; i++)
        sunder_position_add_example(position, other->added[i]);
}

static sunder_position starved(sunder_position position)
{
    position.starved = true;
    return position;
}

sunder_position sunder_position_common(const sunder_position *a, const sunder_position *b)
{
    if (a->pass != b->pass)
        return a->pass < b->pass ? starved(*a) : starved(*b);
    if (b->cost < a->cost || (b->cost == a->cost && b->place < a->place))
        return sunder_position_common(b, a);

    sunder_position common = *a;
    common.starved |= b->starved;
    common.boxed |= b->boxed;
    add_examples_of(&common, b);
    /* Places can be compared only if they count slices of the same bank. */
    if (!same_examples(a, b) || a->boxed != b->boxed ||
        (a->cost == b->cost && (a->stored != b->stored || a->cramped != b->cramped)))
        common.place = 0;
    return common;
}
