/* The ranks of a job, and their mailboxes. */
#pragma once

#include "mpi/transport.h"

typedef struct sunder_world sunder_world;

typedef enum sunder_tenancy {
    SUNDER_OWNER, /* of the process, whose figure for peak memory it resets for each task */
    SUNDER_GUEST, /* in another program */
} sunder_tenancy;

/* Takes over the transport, which is NULL for this process by itself. */
sunder_world *sunder_world_new(sunder_transport *transport, sunder_tenancy tenancy);
static inline sunder_world *sunder_world_alone(void)
{
    return sunder_world_new(NULL, SUNDER_OWNER);
}
/* Waits until all that was sent has left. */
void sunder_world_free(sunder_world *world);

/* Notes that a rank has stalled or died, so that nothing collective would return. */
void sunder_world_give_up(sunder_world *world);
bool sunder_world_is_broken(const sunder_world *world);

sunder_tenancy sunder_world_tenancy(const sunder_world *world);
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
