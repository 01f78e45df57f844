/* Small tasks on lists of integers, and results that outlive their handler. */
#pragma once

#include "mpi/coordinator.h"
#include "mpi/startup.h"

/* Its outputs are those of a deepcoder program. */
sunder_task *task_for(const char *program);
/* No small program fits it, though var0 fits its first example. */
sunder_task *impossible_task(void);
sunder_task *contradictory_task(void);

/* Without pruning or limits, on programs of at most `size` nodes; 0 for any size. */
sunder_settings plain_settings(sunder_method method, uint32_t size);

typedef struct outcome {
    sunder_result result; /* its figures only */
    char message[512];
    char programs[4096]; /* the solutions, a line each */
    char checkpoint[8192];
    sunder_answer best; /* the first solution or the partial program, without its text */
    int calls;
    bool has_partial;
} outcome;

/* A handler whose ticket is a zeroed outcome. */
sunder_result_handler keep_outcome;

void finish_all(sunder_coordinator *coordinator);
outcome solve(sunder_coordinator *coordinator, sunder_task *task, const sunder_settings *settings);
/* Starts the task, from the checkpoint unless that is NULL, and cancels it after `steps`. */
outcome go_on(sunder_coordinator *coordinator, sunder_task *task, const sunder_settings *settings,
              const char *checkpoint, int steps);

/* What one search of a whole finite grammar gives, with no coordinator: the number of programs,
 * and the cheapest `settings->search.solutions` of all its solutions. Frees the task. */
outcome search_directly(sunder_task *task, const sunder_settings *settings);
