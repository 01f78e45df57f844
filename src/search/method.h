/* What each search method provides, and what they have in common. */
#pragma once

#include "search/core.h"
#include "search/pacer.h"
#include "search/search.h"

typedef struct sunder_method_table {
    /* The method's own state, or NULL with an error. */
    void *(*create)(sunder_search *search, sunder_error *error);
    /* Does some tens of microseconds of work, without taking `programs` past `program_limit`. */
    sunder_search_state (*advance)(void *state);
    sunder_cost (*floor)(const void *state);
    sunder_position (*position)(const void *state);
    void (*destroy)(void *state);
} sunder_method_table;

struct sunder_search {
    sunder_problem problem;
    sunder_share share;
    sunder_judge judge;
    uint64_t programs;
    uint64_t program_limit;
    sunder_core core;
    sunder_pacer pacer;
    const sunder_method_table *method;
    void *state;
};

/* The `work` that the judge does in some tens of microseconds. */
#define SUNDER_ADVANCE_WORK 8192

/* Whether an advance that began when the judge's work was `work_before` may try another program. */
static inline bool sunder_search_may_try(const sunder_search *search, uint64_t work_before)
{
    return search->programs < search->program_limit && !search->judge.paused &&
           search->judge.work - work_before < SUNDER_ADVANCE_WORK;
}

extern const sunder_method_table sunder_bucket_method;
extern const sunder_method_table sunder_heap_method;
extern const sunder_method_table sunder_sqrt_method;
extern const sunder_method_table sunder_astar_method;
extern const sunder_method_table sunder_rounds_method; /* the other four baselines */
