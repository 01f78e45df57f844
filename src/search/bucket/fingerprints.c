#include "search/bucket/fingerprints.h"

enum {
    FIRST_CAPACITY = 1 << 11,
    MOVED_AT_ONCE = 1 << 15, /* slots */
};

bool sunder_fingerprints_reserve(sunder_fingerprints *set, size_t more, size_t spare)
{
    size_t capacity = SUNDER_MAX(set->capacity, FIRST_CAPACITY);
    while (2 * (set->count + more) > capacity)
        capacity *= 2;
    if (capacity == set->capacity)
        return true;
    /* The set is small beside the values, and a roomy one is moved less often and probed faster. */
    if (16 * capacity * sizeof *set->slots < spare)
        capacity *= 2;
    if (capacity * sizeof *set->slots > spare)
        return false;
    uint64_t *slots = sunder_pages_map(capacity * sizeof *slots);
    if (slots)
        *set = (sunder_fingerprints){.slots = slots,
                                     .capacity = capacity,
                                     .count = set->count,
                                     .shift = 64 - __builtin_ctzll(capacity),
                                     .old_slots = set->slots,
                                     .old_capacity = set->capacity};
    return slots != NULL;
}

static void release_old_slots(sunder_fingerprints *set)
{
    sunder_pages_unmap(set->old_slots, set->old_capacity * sizeof *set->old_slots);
    set->old_slots = NULL;
}

bool sunder_fingerprints_move(sunder_fingerprints *set)
{
    if (!set->old_slots)
        return false;
    const sunder_fingerprints larger = *set;
    set->moved = SUNDER_MIN(set->moved + MOVED_AT_ONCE, set->old_capacity);
    for (size_t i = larger.moved, end = set->moved; i < end; i++)
        if (larger.old_slots[i])
            *sunder_fingerprints_slot(&larger, larger.old_slots[i]) = larger.old_slots[i];
    if (set->moved == set->old_capacity)
        release_old_slots(set);
    return true;
}

void sunder_fingerprints_release(sunder_fingerprints *set)
{
    release_old_slots(set);
    sunder_pages_unmap(set->slots, set->capacity * sizeof *set->slots);
}
