/* Works forward to a string: wraps the programs whose values are nearest to the outputs in one more
 * rule, and keeps those that come nearer. This finds the long chains of edits that have no inverse,
 * such as deletions. */
#pragma once

#include "search/deduce/goal.h"

#define SUNDER_CLIMBER_BEAM 4

typedef struct sunder_foothold {
    sunder_part part;
    uint32_t distance; /* characters to insert and delete, over all columns */
} sunder_foothold;

typedef struct sunder_beam {
    sunder_foothold best[SUNDER_CLIMBER_BEAM]; /* first */
    uint32_t count;
} sunder_beam;

/* All zeros is an unused one. */
typedef struct sunder_climber {
    sunder_ground ground;
    SUNDER_VECTOR(sunder_goal_move) moves; /* whose hole is a string of the start */
    uint32_t width;                        /* of the picks for each move */
    uint32_t entry;                        /* the next to be weighed as a first foothold */
    sunder_beam from;
    sunder_beam to;
    uint32_t foothold; /* this and the next two are an odometer */
    uint32_t move;
    uint32_t picks[SUNDER_MAX_ARITY];
    sunder_derivation found; /* set when it ends at the outputs */
    sunder_arena parts;
    sunder_arena scratch;
} sunder_climber;

/* It will take about `work`. */
void sunder_climber_start(sunder_climber *climber, sunder_pool *pool, const sunder_columns *columns,
                          uint64_t work);
/* Tries one program. Returns false when it can get no nearer. */
bool sunder_climber_advance(sunder_climber *climber);
void sunder_climber_release(sunder_climber *climber);
