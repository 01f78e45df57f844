/* A job's progress as one line of JSON. It names no share or rank, so any number can go on. */
#pragma once

#include "mpi/job.h"

/* Rises when a key is removed or changes its meaning. */
#define SUNDER_CHECKPOINT_FORMAT 1

/* For a job that has its grammar. */
const char *sunder_checkpoint_write(const sunder_job *job, double now, sunder_arena *arena);

/* For a job that has its grammar and has not started. After a failure it is only fit to free. */
bool sunder_checkpoint_read(sunder_job *job, const char *text, sunder_error *error);
