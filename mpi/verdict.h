/* From a job to the result that a user sees. Results point into the job and into `arena`. */
#pragma once

#include "mpi/job.h"

/* The figures so far. The partial program is as its finder scored it. */
sunder_result sunder_verdict_so_far(const sunder_job *job, sunder_arena *arena);

/* For a job that has ended and stopped. Trusts no search: every program is parsed from its text
 * and run by the plain interpreter. */
sunder_result sunder_verdict_final(sunder_job *job, sunder_arena *arena);
