/* From a job's task and settings to the problem that its ranks are sent. */
#pragma once

#include "base/allowance.h"
#include "mpi/job.h"

/* What rank 0 keeps from task to task. */
typedef struct sunder_workshop {
    sunder_planner *planner;
    sunder_shelf shelf;
} sunder_workshop;

void sunder_workshop_release(sunder_workshop *workshop);

/* What of --memory may go on reading, while no search holds any. */
size_t sunder_memory_for_reading(const sunder_settings *settings, size_t memory);

/* Finds the grammar without starting the clock. `memory` is what a rank could have. */
bool sunder_job_plan(sunder_job *job, sunder_workshop *workshop, size_t memory,
                     sunder_error *error);
/* Starts the clock and plans the job if that is still to do, or ends it. */
void sunder_job_prepare(sunder_job *job, sunder_workshop *workshop, size_t memory);
