/* A search that runs beside the complete one. It goes where a guide points, may miss any program,
 * and hands what it finds to sunder_judge_offer. */
#pragma once

#include <stdlib.h>

#include "search/judge.h"

typedef struct sunder_mission {
    sunder_judge *judge; /* its `problem` has the grammar, the examples and the settings */
    size_t memory;       /* bytes that the scout may hold */
    uint32_t share;      /* scouts of other shares should look elsewhere */
    uint32_t shares;
} sunder_mission;

typedef struct sunder_scout_table {
    /* The scout's own state, or NULL if it is of no use on this problem. */
    void *(*create)(void *context, const sunder_mission *mission);
    /* Does some tens of microseconds of work, and adds its candidates to `programs` without taking
     * that past `limit`. Returns the work in rough nanoseconds, counted and not timed, or 0 once it
     * has given up. */
    uint64_t (*advance)(void *state, uint64_t *programs, uint64_t limit);
    void (*destroy)(void *state);
} sunder_scout_table;

typedef struct sunder_scout {
    sunder_scout_table table;
    void *context;
    double part; /* of the work and the memory; the work of one that ends goes to the others */
    uint64_t head_start; /* the work that others do before its first turn */
} sunder_scout;

/* The programs of another grammar, or some of them, at other costs. */
typedef struct sunder_guided {
    sunder_grammar *grammar;
    uint32_t *origins; /* for each rule, the one that it copies */
} sunder_guided;

static inline void sunder_guided_release(sunder_guided *guided)
{
    sunder_grammar_free(guided->grammar);
    free(guided->origins);
}
