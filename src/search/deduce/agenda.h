/* The goals that wait to be expanded, each at most once for its wants.
 *
 * Two orders take turns. The fair one gives each goal work in proportion to its luck, so nothing
 * starves. The greedy one follows whatever has least left to do, and so gets to the end of long
 * outputs. */
#pragma once

#include "search/deduce/goal.h"
#include "search/heap/queue.h"

/* All zeros is an empty one. */
typedef struct sunder_agenda {
    SUNDER_VECTOR(sunder_goal *) goals; /* by number in `known` */
    sunder_table known;
    sunder_points queues[2];
    uint64_t work[2]; /* spent on the goals of each order */
    uint64_t work_when_taken;
    uint32_t order; /* of the goal that was taken last */
    uint32_t number;
} sunder_agenda;

void sunder_agenda_release(sunder_agenda *agenda);

/* Whether the goal is new, or reached more cheaply than before. If so, it must be added next. */
bool sunder_agenda_admits(sunder_agenda *agenda, const sunder_ground *ground,
                          const sunder_goal *goal, uint32_t *number);
/* Borrows the goal. */
void sunder_agenda_add(sunder_agenda *agenda, const sunder_pool *pool, sunder_goal *goal,
                       uint32_t number);

/* NULL if none is left. */
sunder_goal *sunder_agenda_take(sunder_agenda *agenda, const sunder_pool *pool);
/* Puts back the goal that was taken last, for a wider expansion. */
void sunder_agenda_return(sunder_agenda *agenda, const sunder_pool *pool);
