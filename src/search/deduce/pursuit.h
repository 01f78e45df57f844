/* Works back from the outputs of a few examples. Expanding a goal tries each move with the cheapest
 * picks, and looks up what the hole then needs. What is not in the pool becomes a new goal. */
#pragma once

#include "search/deduce/agenda.h"

typedef SUNDER_VECTOR(sunder_goal_move) sunder_goal_moves;

/* Hears of a program that gives the outputs. It may lower the pursuit's bound. */
typedef void sunder_catcher(void *context, const sunder_derivation *program, uint32_t level);

/* The choices for one argument. */
typedef struct sunder_choice {
    sunder_finder finder;
    sunder_want wants[SUNDER_QUERY_COLUMNS];
    uint32_t rank;  /* of the latest */
    uint32_t width; /* how many are tried */
    float weight;   /* with the picks before it */
} sunder_choice;

typedef struct sunder_pursuit {
    sunder_ground ground;
    sunder_indexes indexes;
    sunder_goal_moves *moves; /* by non-terminal */
    sunder_catcher *catcher;
    void *context;
    uint32_t bound; /* only programs below this level are wanted */
    float horizon;  /* the weight at which a goal would never get its turn */
    sunder_agenda agenda;
    sunder_arena goals;
    sunder_arena scratch;
    sunder_derivation found;

    /* The expansion under way: an odometer with a wheel for each pick. */
    sunder_goal *goal;
    uint32_t next_move;
    uint32_t wheels;
    bool cut; /* a wider expansion would try more */
    sunder_choice choices[SUNDER_MAX_ARITY];
    sunder_part picked[SUNDER_MAX_ARITY];
} sunder_pursuit;

void sunder_pursuit_init(sunder_pursuit *pursuit, sunder_pool *pool);
void sunder_pursuit_release(sunder_pursuit *pursuit);

/* Set the catcher and the bound first. It will be given about `work`. */
void sunder_pursuit_start(sunder_pursuit *pursuit, uint32_t nonterminal,
                          const sunder_columns *columns, uint64_t work);
/* Does a little. Returns false when there is nothing left to try. */
bool sunder_pursuit_advance(sunder_pursuit *pursuit);
