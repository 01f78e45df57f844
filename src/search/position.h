/* How far a search has come. */
#pragma once

#include "grammar/grammar.h"

#define SUNDER_MAX_ADDED_EXAMPLES 32

/* All that comes before it has been searched. A position that every share has passed is the
 * task's, and any number of new shares can start from it. All zeros is the beginning. */
typedef struct sunder_position {
    sunder_cost cost; /* bucket: rounded; a search without an order: 0; else true */
    uint64_t place;   /* bucket: slices done at that cost; sqrt: draws made */
    uint32_t stored;  /* bucket: the height of the bank that those slices refer to */
    /* Bucket: the examples that it had to add to its first few, in rising order. A count above
     * the maximum stands for all of them. */
    uint32_t added_count;
    uint32_t added[SUNDER_MAX_ADDED_EXAMPLES];
    /* A search that ends after a candidate ran out of steps starts over with more of them. */
    uint32_t pass;
    bool starved; /* a candidate of this pass has run out */
    bool boxed;   /* bucket: a plug-in gave a list that was too long for packed lanes */
    bool cramped; /* bucket: those slices are of lanes that were boxed for want of memory */
} sunder_position;

/* The latest position that both have passed. */
sunder_position sunder_position_common(const sunder_position *a, const sunder_position *b);

void sunder_position_add_example(sunder_position *position, uint32_t example);
