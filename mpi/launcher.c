#include "mpi/launcher.h"

#include <stdlib.h>

static int number_in(const char *variable)
{
    const char *text = getenv(variable);
    return text ? (int)strtol(text, NULL, 10) : 0;
}

/* Slurm comes last, since either mpirun may run inside one of its steps. SLURM_NTASKS would not
 * do: a batch script has it too. */
sunder_launch sunder_launch_detect(void)
{
    const int open_mpi = number_in("OMPI_COMM_WORLD_SIZE");
    if (open_mpi)
        return (sunder_launch){.size = open_mpi,
                               .offers_mpi = true,
                               .on_one_node = number_in("OMPI_COMM_WORLD_LOCAL_SIZE") == open_mpi};
    if (getenv("PMI_RANK"))
        return (sunder_launch){.size = number_in("PMI_SIZE"), .offers_mpi = true};
    const int slurm = number_in("SLURM_STEP_NUM_TASKS");
    if (getenv("PMIX_RANK"))
        return (sunder_launch){.size = slurm, .offers_mpi = true};
    /* The shell of `srun --pty` runs on one task only, whatever the size of its step. */
    return (sunder_launch){.size = slurm && !getenv("SLURM_PTY_PORT") ? slurm : 1};
}
