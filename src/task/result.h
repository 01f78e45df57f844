/* How a task ended. */
#pragma once

#include "grammar/grammar.h"
#include "lang/dsl.h"
#include "sunder/status.h"

typedef struct sunder_answer {
    const char *program;
    sunder_cost cost;
    uint32_t examples_passed; /* by the plain interpreter */
    uint32_t tests_passed;
    int rank; /* that found it */
} sunder_answer;

/* What one rank spent on searching. */
typedef struct sunder_load {
    uint64_t programs;
    double cpu_seconds;
} sunder_load;

typedef struct sunder_result {
    sunder_status status;
    const char *message;            /* the error, the contradiction or the limit; else NULL */
    const char *dsl;                /* NULL if it never came to choosing one */
    const sunder_dsl *language;     /* in which to read the programs; may be NULL */
    const sunder_answer *solutions; /* cheapest first */
    uint32_t solution_count;
    bool proposed;                /* the first of them is a whole proposal */
    const sunder_answer *partial; /* unsolved: what fits the most examples; may be NULL */
    /* With open examples: other programs that fit and were met on the way, the best first. */
    const sunder_answer *rivals;
    uint32_t rival_count;
    uint64_t programs;
    sunder_cost cost_reached; /* by the slowest share */
    double seconds;
    double cpu_seconds;  /* over all ranks */
    double stop_seconds; /* from rank 0's decision to end the task until every rank was idle */
    size_t peak_memory;  /* bytes, of the rank that held most */
    int ranks;           /* that worked on it */
    /* One line of JSON, opaque to callers, from which the task can go on. Set in what the progress
     * handler gets, and in the result of an interrupted task that had begun; else NULL. */
    const char *checkpoint;

    const sunder_load *loads; /* of the ranks that worked on it, lowest rank first */
    uint32_t load_count;
} sunder_result;
