/* All that libsunder-mpi exports. */
#include "api/solver.h"
#include "base/error.h"
#include "mpi/communicator.h"
#include "sunder/sunder_mpi.h"

static bool is_usable(MPI_Comm comm, sunder_error *error)
{
    int started = 0;
    int ended = 0;
    MPI_Initialized(&started);
    MPI_Finalized(&ended);
    if (!started || ended)
        return sunder_fail(error, "call sunder_mpi_solve between MPI_Init and MPI_Finalize");
    if (comm == MPI_COMM_NULL)
        return sunder_fail(error, "the communicator is MPI_COMM_NULL");
    int between_groups = 0;
    MPI_Comm_test_inter(comm, &between_groups);
    return !between_groups || sunder_fail(error, "the communicator is an intercommunicator");
}

/* Collective. */
static bool have_same_plugins(MPI_Comm comm, sunder_error *error)
{
    const uint64_t digest = sunder_private_plugins_digest();
    const uint64_t own[] = {digest, ~digest};
    uint64_t common[2];
    MPI_Allreduce(own, common, 2, MPI_UINT64_T, MPI_BAND, comm);
    return common[0] == ~common[1] ||
           sunder_fail(error, "the ranks have different plug-ins; each must add the same files");
}

sunder_outcome *sunder_mpi_solve(const sunder_solver *solver, MPI_Comm comm, sunder_cancel *cancel,
                                 void *context, sunder_error *error)
{
    if (!is_usable(comm, error))
        return NULL;
    MPI_Comm own = MPI_COMM_NULL;
    if (MPI_Comm_dup(comm, &own) != MPI_SUCCESS) {
        sunder_fail(error, "MPI cannot duplicate the communicator");
        return NULL;
    }
    /* The ranks could not agree on what to do about a lost message. */
    MPI_Comm_set_errhandler(own, MPI_ERRORS_ARE_FATAL);
    sunder_outcome *outcome =
        have_same_plugins(own, error)
            ? sunder_private_solve(solver, sunder_transport_over(own), cancel, context, error)
            : NULL;
    MPI_Comm_free(&own);
    return outcome;
}
