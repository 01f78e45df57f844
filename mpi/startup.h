/* Starting and ending MPI, for a program that is Sunder's alone. */
#pragma once

#include "mpi/world.h"

/* Collective. Without a launcher there is one rank, and MPI is never initialised. NULL on failure.
 */
sunder_world *sunder_world_open(sunder_error *error);

/* Collective. Returns rank 0's word. */
uint64_t sunder_world_broadcast(const sunder_world *world, uint64_t word);
/* Collective. If any rank failed, gives all the error of the first, which names it and its host
 * unless it is rank 0. */
bool sunder_world_all_succeed(const sunder_world *world, bool succeeded, sunder_error *error);

/* Collective. After sunder_world_give_up, it ends every rank with that status and does not return.
 */
void sunder_world_close(sunder_world *world, int exit_status);
