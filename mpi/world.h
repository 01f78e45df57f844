/* The ranks of a job. Without a launcher there is one, and MPI is never initialised. */
#pragma once

#include "base/buffer.h"
#include "base/error.h"

typedef struct sunder_world sunder_world;

/* Collective. NULL on failure. */
sunder_world *sunder_world_open(sunder_error *error);
/* This process by itself, whatever started it. */
sunder_world *sunder_world_alone(void);
/* Collective. */
void sunder_world_close(sunder_world *world);

/* Notes that a rank has stalled or died, so that nothing collective would return. */
void sunder_world_give_up(sunder_world *world);
/* After sunder_world_give_up, ends every rank and does not return. Call it before closing. */
void sunder_world_abort_if_broken(sunder_world *world, int exit_status);

int sunder_world_rank(const sunder_world *world);
int sunder_world_size(const sunder_world *world);

/* What the cgroup or the machine leaves each rank of the tightest node. */
size_t sunder_world_memory(const sunder_world *world);

/* Every rank has a worker, and rank 0 has the coordinator as well. */
typedef enum sunder_mailbox {
    SUNDER_TO_WORKER,
    SUNDER_TO_COORDINATOR,
    SUNDER_MAILBOXES,
} sunder_mailbox;

/* Takes over `bytes`, and never waits. What one rank sends to one mailbox arrives in order. */
void sunder_world_send(sunder_world *world, int rank, sunder_mailbox mailbox, sunder_buffer bytes);

/* Returns false if nothing has come. The bytes are valid until the next call for this mailbox. */
bool sunder_world_receive(sunder_world *world, sunder_mailbox mailbox, int *sender,
                          sunder_cursor *bytes);

/* Sleeps for at most a millisecond, and for much less if the caller has only just become idle.
 * MPI's own ways to wait keep a core busy. */
void sunder_nap(double idle_since);
void sunder_nap_up_to(double longest, double idle_since);
