#pragma once

#include "mpi/world.h"

/* All that a rank above 0 does: searches the shares that it is sent until rank 0 dismisses it. */
void sunder_worker_serve(sunder_world *world);
