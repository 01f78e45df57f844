/* The core of the baselines: a leftmost derivation that grows and shrinks a move at a time. */
#pragma once

#include "search/baselines/moves.h"
#include "search/method.h"

/* Takes some tens of microseconds. */
#define SUNDER_MOVES_PER_ADVANCE 1024

#define SUNDER_NO_MOVE UINT32_MAX

/* A move, with the least cost and the least level of the programs that it leads to. */
typedef struct sunder_stage {
    sunder_cost cost;
    sunder_cost level;
    uint32_t move;
} sunder_stage;

typedef struct sunder_draft {
    sunder_search *search;
    sunder_budget budget;
    sunder_prefix whole;
    sunder_prefixes prefixes; /* the share's, or else just `whole` */
    sunder_moves moves;
    SUNDER_VECTOR(sunder_stage) stages;
    SUNDER_VECTOR(uint32_t) holes; /* leftmost last; none in a complete program */
    sunder_derivation rules;
} sunder_draft;

/* Starts empty, and must stay where it is. Of no use if `budget.refused` is then set. */
void sunder_draft_init(sunder_draft *draft, sunder_search *search, sunder_scale scale);
void sunder_draft_release(sunder_draft *draft);

/* The best move for the leftmost hole. SUNDER_NO_MOVE if the program is complete or the share is
 * empty. */
uint32_t sunder_draft_first(const sunder_draft *draft);
/* The next best for the same hole, or SUNDER_NO_MOVE. */
uint32_t sunder_draft_sibling(const sunder_draft *draft, uint32_t move);

/* Where a move for the leftmost hole would lead. */
sunder_stage sunder_draft_peek(const sunder_draft *draft, uint32_t move);
/* Makes that move. False, with nothing changed, if memory is short. */
bool sunder_draft_push(sunder_draft *draft, sunder_stage stage);
/* Takes back the last move, and returns it. */
uint32_t sunder_draft_pop(sunder_draft *draft);

/* Counts and judges the program, which is complete. */
void sunder_draft_try(sunder_draft *draft);
