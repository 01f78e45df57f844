/* A job's whole proposals get their chance on rank 0, before its search. */
#pragma once

#include "guide/proposals/proposal.h"
#include "mpi/job.h"

/* Counts them among its programs, and keeps the best as its solution, or else as a partial one. */
void sunder_job_audition(sunder_job *job, const sunder_proposals *proposals,
                         const sunder_problem *unguided);
