/* The ranks of a job. Without a launcher there is one, and MPI is never initialised. */
#pragma once

#include "base/error.h"

typedef struct sunder_world sunder_world;

/* Collective. NULL on failure. */
sunder_world *sunder_world_open(sunder_error *error);
/* Collective. */
void sunder_world_close(sunder_world *world);

int sunder_world_rank(const sunder_world *world);
int sunder_world_size(const sunder_world *world);

/* The default for --memory: what the cgroup or the machine leaves each rank of the tightest node.
 */
size_t sunder_world_memory(const sunder_world *world);
