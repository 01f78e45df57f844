/* Pairs of a rule and an argument's rule that need not be tried together, because one of the DSL's
 * identities gives the same values from the same non-terminal at no higher level. */
#pragma once

#include "base/table.h"
#include "search/bucket/levels.h"

typedef struct sunder_pair {
    uint32_t parent;
    uint32_t position;
    uint32_t child;
} sunder_pair;

typedef struct sunder_shortcuts {
    /* Those whose replacement lies at a lower level, wherever the child's value comes from. */
    sunder_table lower;
    /* Those, and ties. The bank keeps just one of the programs that tie, so these hold only for a
     * child that is streamed. */
    sunder_table streamed;
} sunder_shortcuts;

sunder_shortcuts sunder_shortcuts_of(const sunder_levels *levels);
void sunder_shortcuts_release(sunder_shortcuts *shortcuts);

static inline bool sunder_pairs_hold(const sunder_table *pairs, sunder_pair pair)
{
    uint32_t number = 0;
    return pairs->count > 0 && sunder_table_find(pairs, &pair, sizeof pair, &number);
}
