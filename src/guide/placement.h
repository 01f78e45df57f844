/* Copying a grammar's non-terminals, once for each slot that they stand in. A builder would make
 * the same grammar, but takes far longer. */
#pragma once

#include "search/scout.h"

/* What the slots are is the caller's business. */
typedef struct sunder_slotting {
    uint64_t root;
    uint64_t anywhere; /* the slot that tells nothing */
    /* The slot of an argument of a rule that stands in `above`. */
    uint64_t (*below)(const void *context, uint64_t above, uint32_t rule, uint32_t position);
    const void *context;
    bool by_parent; /* `above` matters only to lambdas, so other rules are asked about once */
    size_t most_rules;
} sunder_slotting;

/* It has no padding, so it serves as a key. */
typedef struct sunder_placement {
    uint64_t nonterminal; /* of the original */
    uint64_t slot;
} sunder_placement;

typedef struct sunder_placed {
    sunder_guided guided;         /* the original's programs, costs and rider */
    sunder_placement *placements; /* of its non-terminals; release with free */
} sunder_placed;

/* The result borrows the grammar's heads and types. All zeros if it would have too many rules. */
sunder_placed sunder_place(const sunder_grammar *grammar, const sunder_slotting *slotting);
