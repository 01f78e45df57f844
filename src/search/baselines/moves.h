/* The ways to fill the leftmost hole of a partial program, in the order that a search prefers. */
#pragma once

#include "search/budget.h"
#include "search/search.h"

/* What the *level* of a program is. A partial one has the least level of its completions. */
typedef enum sunder_scale {
    SUNDER_SCALE_COST,
    SUNDER_SCALE_SIZE, /* the number of its rules */
    SUNDER_SCALE_RANK, /* of its worst rule, where a non-terminal's likeliest has rank 0 */
} sunder_scale;

/* A rule, or at the root one of the share's prefixes. */
typedef struct sunder_move {
    sunder_cost cost;  /* what it adds to the cheapest completion */
    sunder_cost level; /* what it adds to the level; a rank only raises the level to itself */
    const uint32_t *holes;
    uint32_t hole_count;
    uint32_t owner;  /* the hole that it fills */
    uint32_t source; /* the number of the rule or prefix */
} sunder_move;

typedef struct sunder_moves {
    SUNDER_VECTOR(sunder_move) all; /* by owner, then by level */
    uint32_t *first;                /* by hole, with one more for the end */
    uint32_t root;                  /* the hole of the empty program; not a non-terminal */
    sunder_scale scale;
} sunder_moves;

/* Borrows the grammar and the prefixes. Makes no moves if the budget refuses them. */
sunder_moves sunder_moves_make(const sunder_grammar *grammar, const sunder_prefixes *prefixes,
                               sunder_scale scale, sunder_budget *budget);
void sunder_moves_release(sunder_moves *moves);

static inline sunder_cost sunder_level_after(sunder_scale scale, sunder_cost level,
                                             sunder_cost added)
{
    return scale == SUNDER_SCALE_RANK ? SUNDER_MAX(level, added)
                                      : SUNDER_MIN(level + added, SUNDER_COST_INFINITE - 1);
}
