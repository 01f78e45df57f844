/* Where every program starts with the same calls, as under a sketch, and those can be undone, what
 * lies inside them is a problem of its own. Its candidates run without the calls around them. */
#pragma once

#include "search/search.h"

typedef struct sunder_core {
    sunder_derivation before; /* the rules of a whole program that come before those of its core */
    sunder_derivation after;  /* and those that follow, the last first */
    sunder_grammar grammar;
    const uint32_t *origins; /* for each rule, the one that it copies */
    sunder_examples examples;
    const struct sunder_scout *scouts; /* the whole problem's */
    uint32_t scout_count;
    sunder_arena arena;
} sunder_core;

/* Borrows from the problem. Returns false if there is nothing to peel off. Release it either way.
 */
bool sunder_core_init(sunder_core *core, const sunder_problem *problem);
void sunder_core_release(sunder_core *core);
