/* Solving on many ranks, inside an MPI program. */
#pragma once

#include <mpi.h>

#include "sunder/sunder.h"

#ifdef __cplusplus
extern "C" {
#endif

/* As sunder_solver_solve, but collective over the intracommunicator `comm`, whose other messages it
 * leaves alone. The DSL, the options, the examples and `cancel` are those of its rank 0. Every rank
 * gets the same outcome, or the same error. All must have added the same plug-ins. */
sunder_outcome *sunder_mpi_solve(const sunder_solver *solver, MPI_Comm comm, sunder_cancel *cancel,
                                 void *context, sunder_error *error);

#ifdef __cplusplus
}
#endif
