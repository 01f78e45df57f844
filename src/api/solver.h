/* What lies behind the public handles. */
#pragma once

#include "mpi/preparation.h"
#include "mpi/transport.h"
#include "options/options.h"
#include "sunder/sunder.h"
#include "task/task.h"

struct sunder_solver {
    sunder_options options;    /* as set: not yet settled */
    sunder_dsl *dsl;           /* NULL until one is chosen */
    sunder_workshop *workshop; /* what one search leaves for the next: DSLs, grammars and models */
    sunder_buffer examples;    /* JSON objects, with commas between them */
    char *task;                /* in place of those; or NULL */
    sunder_arena arena;        /* the texts that the options point to */
};

/* NULL on failure. */
sunder_task *sunder_solver_task(const sunder_solver *solver, sunder_error *error);

/* From a task's record. */
sunder_outcome *sunder_outcome_new(const char *record);

/* For libsunder-mpi, whose own copy of the registry would be empty. */
uint64_t sunder_private_plugins_digest(void);

/* Collective over the transport, which it takes over; NULL is this process by itself. It is
 * exported for libsunder-mpi alone. */
sunder_outcome *sunder_private_solve(const sunder_solver *solver, sunder_transport *transport,
                                     sunder_cancel *cancel, void *context, sunder_error *error);
