/* The ranks of a job, as training sees them. */
#pragma once

#include "guide/train/team.h"
#include "mpi/world.h"

/* Borrows the world, which must come from sunder_world_open. */
sunder_team sunder_team_of(const sunder_world *world);
