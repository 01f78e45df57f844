/* Starting and ending MPI, for a program that is Sunder's alone. */
#pragma once

#include "mpi/world.h"

/* Collective. Without a launcher there is one rank, and MPI is never initialised. NULL on failure.
 */
sunder_world *sunder_world_open(sunder_error *error);
/* Collective. After sunder_world_give_up, it ends every rank with that status and does not return.
 */
void sunder_world_close(sunder_world *world, int exit_status);
