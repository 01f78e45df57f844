/* Divides a search's time among its method, deduction and scouts, and decides when a draft is good
 * enough. It counts work and never looks at a clock, so one rank always gives the same answer. */
#pragma once

#include "search/deduce/deducer.h"
#include "search/scout.h"

typedef struct sunder_outing {
    sunder_scout scout; /* its part is 0 after its last turn */
    sunder_mission mission;
    void *state; /* NULL before its first turn and after its last */
    uint64_t work;
} sunder_outing;

typedef struct sunder_pacer {
    sunder_judge *judge;
    sunder_deducer *deducer; /* NULL before its first turn and after its last */
    double part;             /* of the work, for deduction */
    size_t memory;
    uint32_t style;
    uint64_t work; /* in rough nanoseconds */
    uint64_t deduction_work;
    sunder_outing *outings;
    double trust; /* the scouts' part of the work; with 1, nothing else runs until they end */
    uint64_t scouting_work;
    uint64_t drafted_at; /* the work when the first draft came; 0 before */
} sunder_pacer;

/* Returns how much of the problem's memory it takes, which is the same for every share. */
size_t sunder_pacer_init(sunder_pacer *pacer, sunder_judge *judge, const sunder_share *share);
void sunder_pacer_release(sunder_pacer *pacer);

/* Returns false if it is the method's turn to advance. `floor` is the method's. Scouts add their
 * candidates to `programs`, up to `limit`. */
bool sunder_pacer_takes_turn(sunder_pacer *pacer, sunder_cost floor, uint64_t *programs,
                             uint64_t limit);
