/* What solve keeps under --output, and when it saves. Without that option it keeps nothing. */
#pragma once

#include "cli/command.h"
#include "mpi/coordinator.h"
#include "store/store.h"

typedef struct sunder_keeper {
    const sunder_options *options;
    sunder_store *store; /* NULL without --output; release with sunder_store_free */
    double saved_at;
    bool failed;        /* the run must stop */
    sunder_error error; /* the first reason */
} sunder_keeper;

bool sunder_keeper_open(sunder_keeper *keeper, const sunder_options *options);

/* Takes over the task, and starts it from its checkpoint if it has one. */
void sunder_keeper_submit(sunder_keeper *keeper, sunder_coordinator *coordinator, sunder_task *task,
                          void *ticket);

/* Remembers how far a task has come. */
void sunder_keeper_note(sunder_keeper *keeper, const sunder_task *task,
                        const sunder_result *result);

/* Keeps the record, or the checkpoint of a task that is to go on. */
void sunder_keeper_finish(sunder_keeper *keeper, const sunder_task *task,
                          const sunder_result *result, const sunder_buffer *record);

/* Saves whatever the clock or SIGUSR1 calls for. Call it often. */
void sunder_keeper_tend(sunder_keeper *keeper);
void sunder_keeper_save(sunder_keeper *keeper);

/* Once every task has a record: forgets the checkpoints that a crash left of finished tasks. Until
 * then one might belong to a second copy of its task. */
void sunder_keeper_tidy(sunder_keeper *keeper);
