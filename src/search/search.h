/* A search of one share of a grammar. It works a moment at a time, so that limits, signals and
 * messages are the business of one loop outside it. */
#pragma once

#include "grammar/prefix.h"
#include "search/position.h"
#include "task/settings.h"
#include "task/task.h"

/* Valid during the call that hands it over. */
typedef struct sunder_find {
    const sunder_term *program;
    sunder_cost cost;
    sunder_cost order; /* on the scale of sunder_search_floor: pruned bucket rounds, others don't */
    uint32_t passed;   /* examples */
    uint32_t gaps;     /* open examples on which it is undefined */
    /* It passes every example, and the search has no wish to improve on it. One that passes them
     * all and is no solution is a draft: the answer, if time runs out. */
    bool solution;
    const uint32_t *derivation; /* NULL unless it is at hand, in the problem's own grammar */
} sunder_find;

/* Hears of solutions, drafts, and each program that fits more examples than any before it. Returns
 * false to end the step. A search that goes on after that may drop the solutions that it had
 * already generated. */
typedef bool sunder_listener(void *context, const sunder_find *find);

/* The search borrows what these point to. */
typedef struct sunder_problem {
    const sunder_grammar *grammar;
    sunder_examples examples; /* with none, every program is a solution */
    sunder_search_settings settings;
    sunder_listener *listener; /* NULL only counts programs */
    void *context;
    const struct sunder_scout *scouts; /* see scout.h */
    uint32_t scout_count;
} sunder_problem;

typedef struct sunder_share {
    uint32_t index;
    uint32_t count;
    /* NULL for the whole grammar, which bucket divides by `index` and `count` itself. */
    const sunder_prefixes *prefixes;
    sunder_position from;
} sunder_share;

typedef enum sunder_search_state {
    SUNDER_SEARCH_RUNNING,
    SUNDER_SEARCH_EXHAUSTED, /* the share has no more programs */
    SUNDER_SEARCH_AT_MAX_COST,
    SUNDER_SEARCH_OUT_OF_MEMORY,
} sunder_search_state;

typedef struct sunder_search sunder_search;

/* Quick: the work starts with the first step. NULL if the method cannot run on this grammar or
 * this processor. */
sunder_search *sunder_search_new(const sunder_problem *problem, const sunder_share *share,
                                 sunder_error *error);
void sunder_search_free(sunder_search *search);

/* Works for about a quarter of a millisecond, and generates at most `allowance` programs. */
sunder_search_state sunder_search_step(sunder_search *search, uint64_t allowance);

/* For a search within a search: does some microseconds of work, whatever the time, and adds them to
 * `work` as rough nanoseconds. Returns false once it has ended, or its listener has had enough. */
bool sunder_search_work(sunder_search *search, uint64_t allowance, uint64_t *work);

/* Candidates generated so far. */
uint64_t sunder_search_programs(const sunder_search *search);

/* No solution still to come has a lower `order`. A search without an order, such as sampling,
 * has an infinite floor. */
sunder_cost sunder_search_floor(const sunder_search *search);

sunder_position sunder_search_position(const sunder_search *search);
