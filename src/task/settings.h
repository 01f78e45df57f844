/* How to search for one task's program. */
#pragma once

#include "base/memory.h"
#include "grammar/compile.h"
#include "task/sketches.h"

typedef enum sunder_method {
    SUNDER_BUCKET,
    SUNDER_HEAP,
    SUNDER_SQRT,
    SUNDER_ASTAR, /* this and the next four: the baselines */
    SUNDER_THRESHOLD,
    SUNDER_SORT_AND_ADD,
    SUNDER_DFS,
    SUNDER_BFS,
    SUNDER_STEPWISE, /* this and the next: bucket, with the scouts that guidance sends */
    SUNDER_ALL_METHODS,
} sunder_method;

/* The one that a search is given. */
static inline sunder_method sunder_complete_method(sunder_method method)
{
    return method == SUNDER_STEPWISE || method == SUNDER_ALL_METHODS ? SUNDER_BUCKET : method;
}

/* Whether it works only on a finite grammar. */
static inline bool sunder_method_needs_bound(sunder_method method)
{
    return method == SUNDER_SQRT || method == SUNDER_SORT_AND_ADD || method == SUNDER_DFS;
}

/* How the work is divided among ranks. */
typedef enum sunder_division {
    SUNDER_DIVIDE_DEFAULT, /* levels for bucket, count for heap, sqrt for sqrt */
    SUNDER_DIVIDE_LEVELS,  /* bucket only: one bank for all, and slices of the levels above it */
    SUNDER_DIVIDE_COUNT,   /* this and the next two: prefixes, see sunder_balance */
    SUNDER_DIVIDE_PROBABILITY,
    SUNDER_DIVIDE_SQRT,
} sunder_division;

/* The build of the vector kernels. */
typedef enum sunder_kernels {
    SUNDER_KERNELS_AUTO,
    SUNDER_KERNELS_AVX512,
    SUNDER_KERNELS_AVX2,
    SUNDER_KERNELS_PORTABLE,
} sunder_kernels;

/* What a search itself needs to know. Holds no pointers, so it is sent to ranks as it is. */
typedef struct sunder_search_settings {
    sunder_method method;
    sunder_kernels kernels;
    bool prune;           /* false under --no-prune */
    bool deduce;          /* false under --no-deduce; only pruned bucket search does */
    bool wary;            /* of a draft with conditionals, which may be a list of special cases */
    uint32_t solutions;   /* 0: stop at the first; else finish the cost of that many */
    uint32_t sketch_size; /* the nodes of the largest sketch, which need steps of their own */
    uint64_t seed;
    size_t memory;         /* bytes that the search may hold; the same for every share */
    sunder_cost max_cost;  /* SUNDER_COST_INFINITE for none */
    sunder_cost cost_unit; /* bucket rounds each rule's cost to a multiple of this */
    int64_t max_steps;     /* for a candidate on one example; 0 scales with the example */
} sunder_search_settings;

/* Whether it keeps one program of those that give the same outputs, and goes by rounded costs. */
static inline bool sunder_prunes_by_equivalence(const sunder_search_settings *settings)
{
    return settings->prune && settings->method == SUNDER_BUCKET;
}

/* Of --memory: for the program, its libraries, a model and MPI's buffers. */
#define SUNDER_PROCESS_MEMORY ((size_t)24 << 20)
#define SUNDER_LEAST_MEMORY ((size_t)32 << 20)

/* What --memory leaves for the search, if `held` bytes go on its problem. The rest of the process
 * is estimated and not measured, so that the search gets the same on every rank and in every run.
 */
static inline size_t sunder_search_memory(size_t total, size_t held)
{
    return total - SUNDER_MIN(SUNDER_PROCESS_MEMORY + held, total - total / 4);
}

/* A useless guide may cost at most four times the time. Counted work is rough, so this aims at
 * three. */
#define SUNDER_USUAL_TRUST 0.6

/* What proposals are made into. */
typedef enum sunder_guide {
    SUNDER_GUIDE_NARCISSUS,
    SUNDER_GUIDE_FREQUENCIES,
    SUNDER_GUIDE_NONE,
} sunder_guide;

typedef struct sunder_guidance_settings {
    const char *model; /* NULL: the DSL's shipped one, if any */
    double trust;      /* the part of the work that goes to guides; 0 leaves that open */
    bool depth_first;  /* this and the next: of the step-wise search */
    bool without_drop;
    sunder_guide guide;
    uint32_t without_signals; /* a set of sunder_signal */
} sunder_guidance_settings;

typedef struct sunder_settings {
    const char *dsl;           /* NULL: the task's, or else by its type */
    const char *weights;       /* see sunder_weights_load */
    sunder_bounds bounds;      /* those left at 0 are the DSL's */
    bool variable_depth_given; /* so that even 0 overrides the DSL's */
    sunder_sketches sketches;  /* none: the task's */
    sunder_search_settings search;
    sunder_guidance_settings guidance;
    sunder_division division;
    double timeout;        /* seconds; 0 for none */
    uint64_t max_programs; /* over all ranks; 0 for none */
    uint32_t share;        /* with --share, search only this one… */
    uint32_t shares;       /* …of so many; 0 without */
} sunder_settings;
