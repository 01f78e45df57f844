/* A set of 64-bit hashes. Values are compared by these alone, since reading a stored value back
 * would touch a cache line for each of its numbers. All zeros is an empty set. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/memory.h"

typedef struct sunder_fingerprints {
    uint64_t *slots; /* 0 in a free one */
    size_t capacity;
    size_t count;
    int shift;
    uint64_t *old_slots; /* NULL unless it is moving to larger ones */
    size_t old_capacity;
    size_t moved; /* of the old slots */
} sunder_fingerprints;

/* Makes room for `more`, using at most `spare` further bytes while it does. The set may not be used
 * until it has moved. */
bool sunder_fingerprints_reserve(sunder_fingerprints *set, size_t more, size_t spare);
/* Moves a part, since all of a large set would take seconds. Returns false if none was left. */
bool sunder_fingerprints_move(sunder_fingerprints *set);
void sunder_fingerprints_release(sunder_fingerprints *set);

/* The top bits choose the slot, so that enlarging the set reads and writes in order. */
static inline uint64_t *sunder_fingerprints_home(const sunder_fingerprints *set, uint64_t print)
{
    return &set->slots[print >> set->shift];
}

/* The slot that holds `print`, or the free one where it belongs. The set must have room. */
static inline uint64_t *sunder_fingerprints_slot(const sunder_fingerprints *set, uint64_t print)
{
    size_t i = print >> set->shift;
    /* One test for both ends: whether a value is new is a coin toss, and would be mispredicted. */
    while (SUNDER_MIN(set->slots[i], set->slots[i] ^ print) != 0)
        i = (i + 1) & (set->capacity - 1);
    return &set->slots[i];
}
