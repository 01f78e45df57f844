/* Rank 0: divides tasks among the ranks, searches a share itself, and decides when a task ends. */
#pragma once

#include "mpi/world.h"
#include "task/result.h"
#include "task/settings.h"
#include "task/task.h"

typedef struct sunder_coordinator sunder_coordinator;

/* The arguments are valid during the call; `ticket` is the one given with the task. */
typedef void sunder_result_handler(void *ticket, const sunder_task *task,
                                   const sunder_result *result);

typedef struct sunder_coordinator_setup {
    sunder_result_handler *finished; /* once per task */
    sunder_result_handler *progress; /* a few times a second, with the figures so far; or NULL */
    bool one_at_a_time;
    /* Pause long tasks so that waiting ones get their turn. A paused task's clock stands still. */
    bool time_sharing;
    double stall_seconds; /* a worker that is silent this long loses its share; 0 for the default */
    void (*warn)(const char *message); /* of a rank that falls silent or comes back; or NULL */
    struct sunder_workshop *workshop;  /* borrowed, to outlast the coordinator; or NULL */
} sunder_coordinator_setup;

sunder_coordinator *sunder_coordinator_new(sunder_world *world,
                                           const sunder_coordinator_setup *setup);
/* Dismisses the workers. Every task must have finished. */
void sunder_coordinator_free(sunder_coordinator *coordinator);

/* Call this before reading a task, for that to count in its peak of memory. */
void sunder_coordinator_expect_task(sunder_coordinator *coordinator);

/* Queues a task and takes it over. Copies the settings. Its clock starts when its search does. */
void sunder_coordinator_submit(sunder_coordinator *coordinator, sunder_task *task,
                               const sunder_settings *settings, void *ticket);

/* Like submit, but goes on from a checkpoint, with its clock and counts. Returns false, and leaves
 * the task with the caller, if the checkpoint is damaged, of a later format, or made with another
 * grammar or search. */
bool sunder_coordinator_resume(sunder_coordinator *coordinator, sunder_task *task,
                               const sunder_settings *settings, const char *checkpoint,
                               void *ticket, sunder_error *error);

/* Makes the unfinished tasks with this ticket end as interrupted, in the steps that follow. */
void sunder_coordinator_cancel(sunder_coordinator *coordinator, void *ticket);

/* Whether a task submitted now would start at once. */
bool sunder_coordinator_has_room(const sunder_coordinator *coordinator);
size_t sunder_coordinator_unfinished(const sunder_coordinator *coordinator);

/* Searches, or sleeps, for up to about a millisecond, and handles messages. The handlers are
 * called from here. */
void sunder_coordinator_step(sunder_coordinator *coordinator);

/* Makes every unfinished task end as interrupted, in the steps that follow. */
void sunder_coordinator_interrupt(sunder_coordinator *coordinator);
