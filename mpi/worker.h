/* The part of every rank that searches. It gives its assignments turns, and knows nothing of
 * tasks. */
#pragma once

#include "guide/model.h"
#include "mpi/world.h"

/* All that a rank above 0 does: searches the shares that it is sent until rank 0 dismisses it. */
void sunder_worker_serve(sunder_world *world);

/* Rank 0 drives its worker itself, between its other duties. */
typedef struct sunder_worker sunder_worker;

/* Borrows the shelf. */
sunder_worker *sunder_worker_new(sunder_world *world, sunder_shelf *shelf);
void sunder_worker_free(sunder_worker *worker);

/* Obeys its messages and searches for a moment. Returns false if there was nothing to do. */
bool sunder_worker_step(sunder_worker *worker);

/* Frees the searches of assignments that have ended. That can be slow, so no stop waits for it. */
void sunder_worker_tidy(sunder_worker *worker);
/* Starts the peak of memory anew, unless it has been since the last search, or one is running. */
void sunder_worker_expect_task(sunder_worker *worker);
