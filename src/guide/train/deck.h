/* Deals one rank's lessons into batches. It sorts them by size into as many piles as a batch has
 * places, and a batch takes one from each. So batches cost about the same, and ranks wait little
 * for each other. A pile is shuffled whenever it runs out. */
#pragma once

#include "guide/network.h"

typedef struct sunder_deck {
    const sunder_lesson *lessons;
    size_t *sorted;   /* their numbers, by size */
    size_t *shuffled; /* the same, in another order within each pile */
    uint64_t *passes; /* by pile: the one that it is shuffled for, counted from 1 */
    size_t count;
    uint32_t piles;
    uint64_t seed;
} sunder_deck;

/* Borrows the lessons, and keeps the rest in the arena. */
sunder_deck sunder_deck_make(const sunder_lessons *lessons, uint32_t piles, uint64_t seed,
                             sunder_arena *arena);
/* It does not depend on what was drawn before. */
sunder_lesson sunder_deck_draw(const sunder_deck *deck, uint64_t batch, uint32_t pile);
