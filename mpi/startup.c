#include "mpi/startup.h"

#include <stdlib.h>

#include "mpi/communicator.h"
#include "mpi/launcher.h"

static sunder_transport *start_mpi(const sunder_launch *launch)
{
    /* Spares Open MPI a slow search for networks that one node has no use for. */
    if (launch->on_one_node)
        setenv("OMPI_MCA_pml", "ob1", false);
    MPI_Init(NULL, NULL);
    return sunder_transport_over(MPI_COMM_WORLD);
}

sunder_world *sunder_world_open(sunder_error *error)
{
    const sunder_launch launch = sunder_launch_detect();
    sunder_world *world = launch.offers_mpi && launch.size != 1
                              ? sunder_world_new(start_mpi(&launch), SUNDER_OWNER)
                              : sunder_world_alone();
    if (sunder_world_size(world) > 1 || launch.size <= 1)
        return world;
    sunder_world_close(world, EXIT_FAILURE);
    sunder_fail(error,
                "the launcher started %d copies, but each is rank 0 of 1; use the mpirun of the "
                "MPI that Sunder was built with, or srun --mpi=pmix (--mpi=pmi2 for MPICH)",
                launch.size);
    return NULL;
}

uint64_t sunder_world_broadcast(const sunder_world *world, uint64_t word)
{
    if (sunder_world_size(world) > 1)
        MPI_Bcast(&word, 1, MPI_UINT64_T, 0, MPI_COMM_WORLD);
    return word;
}

bool sunder_world_all_succeed(const sunder_world *world, bool succeeded, sunder_error *error)
{
    const int size = sunder_world_size(world);
    const int rank = sunder_world_rank(world);
    if (size == 1)
        return succeeded;
    const int own = succeeded ? size : rank;
    int first = 0;
    MPI_Allreduce(&own, &first, 1, MPI_INT, MPI_MIN, MPI_COMM_WORLD);
    if (first == size)
        return true;
    if (first == rank && first > 0) {
        char host[MPI_MAX_PROCESSOR_NAME];
        int length = 0;
        MPI_Get_processor_name(host, &length);
        const sunder_error cause = *error;
        sunder_fail(error, "rank %d on %s: %s", first, host, cause.message);
    }
    MPI_Bcast(error, sizeof *error, MPI_BYTE, first, MPI_COMM_WORLD);
    return false;
}

void sunder_world_close(sunder_world *world, int exit_status)
{
    /* Under --enable-recovery an abort ends no other rank, and its notice can crash mpirun. */
    if (sunder_world_is_broken(world) && getenv("OMPI_MCA_orte_enable_recovery"))
        _Exit(exit_status);
    if (sunder_world_is_broken(world))
        MPI_Abort(MPI_COMM_WORLD, exit_status);
    sunder_world_free(world);
    int started = 0;
    MPI_Initialized(&started);
    if (started)
        MPI_Finalize();
}
