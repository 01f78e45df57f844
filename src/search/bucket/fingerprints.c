#include "search/bucket/fingerprints.h"

enum {
    FIRST_CAPACITY = 1 << 11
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
    const sunder_fingerprints larger = {sunder_pages_map(capacity * sizeof *set->slots), capacity,
                                        set->count, 64 - __builtin_ctzll(capacity)};
    if (!larger.slots)
        return false;
    for (size_t i = 0; i < set->capacity; i++)
        if (set->slots[i])
            *sunder_fingerprints_slot(&larger, set->slots[i]) = set->slots[i];
    sunder_fingerprints_release(set);
    *set = larger;
    return true;
}

void sunder_fingerprints_release(sunder_fingerprints *set)
{
    sunder_pages_unmap(set->slots, set->capacity * sizeof *set->slots);
}
