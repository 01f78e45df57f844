#include "mpi/world.h"

#include <stdlib.h>
#include <sys/queue.h>
#include <time.h>

#include "base/clock.h"
#include "base/machine.h"

#define SHORTEST_NAP 10e-6
#define LONGEST_NAP 1e-3
/* A nap delays the next message by at most this part of the wait for it. */
#define NAP_FRACTION 0.125

typedef struct parcel {
    sunder_buffer bytes;
    STAILQ_ENTRY(parcel) link;
} parcel;

typedef STAILQ_HEAD(, parcel) parcel_queue;

struct sunder_world {
    sunder_transport *transport; /* NULL for a process by itself */
    sunder_tenancy tenancy;
    size_t memory;
    bool broken;
    parcel_queue local[SUNDER_MAILBOXES];     /* from this rank to itself */
    sunder_buffer received[SUNDER_MAILBOXES]; /* the latest of each */
};

sunder_world *sunder_world_new(sunder_transport *transport, sunder_tenancy tenancy)
{
    sunder_world *world = SUNDER_NEW(sunder_world, 1);
    world->transport = transport;
    world->tenancy = tenancy;
    world->memory = transport ? transport->memory : sunder_machine_memory(1);
    for (int mailbox = 0; mailbox < SUNDER_MAILBOXES; mailbox++)
        STAILQ_INIT(&world->local[mailbox]);
    return world;
}

static sunder_buffer take_first(parcel_queue *queue)
{
    parcel *first = STAILQ_FIRST(queue);
    const sunder_buffer bytes = first->bytes;
    STAILQ_REMOVE_HEAD(queue, link);
    free(first);
    return bytes;
}

void sunder_world_free(sunder_world *world)
{
    if (world->transport) {
        const double since = sunder_now();
        while (!world->transport->is_flushed(world->transport))
            sunder_nap(since);
        world->transport->free(world->transport);
    }
    for (int mailbox = 0; mailbox < SUNDER_MAILBOXES; mailbox++) {
        while (!STAILQ_EMPTY(&world->local[mailbox]))
            free(take_first(&world->local[mailbox]).items);
        free(world->received[mailbox].items);
    }
    free(world);
}

void sunder_world_give_up(sunder_world *world)
{
    world->broken = true;
}

bool sunder_world_is_broken(const sunder_world *world)
{
    return world->broken;
}

sunder_tenancy sunder_world_tenancy(const sunder_world *world)
{
    return world->tenancy;
}

int sunder_world_rank(const sunder_world *world)
{
    return world->transport ? world->transport->rank : 0;
}

int sunder_world_size(const sunder_world *world)
{
    return world->transport ? world->transport->size : 1;
}

size_t sunder_world_memory(const sunder_world *world)
{
    return world->memory;
}

void sunder_world_send(sunder_world *world, int rank, sunder_mailbox mailbox, sunder_buffer bytes)
{
    if (world->transport && rank != world->transport->rank) {
        world->transport->send(world->transport, rank, (int)mailbox, bytes);
        return;
    }
    parcel *sent = SUNDER_NEW(parcel, 1);
    sent->bytes = bytes;
    STAILQ_INSERT_TAIL(&world->local[mailbox], sent, link);
}

static bool receive_local(sunder_world *world, sunder_mailbox mailbox, int *sender)
{
    if (STAILQ_EMPTY(&world->local[mailbox]))
        return false;
    free(world->received[mailbox].items);
    world->received[mailbox] = take_first(&world->local[mailbox]);
    *sender = sunder_world_rank(world);
    return true;
}

static bool receive_remote(sunder_world *world, sunder_mailbox mailbox, int *sender)
{
    sunder_transport *transport = world->transport;
    if (!transport || (transport->rank == 0 && mailbox == SUNDER_TO_WORKER))
        return false;
    return transport->receive(transport, (int)mailbox, sender, &world->received[mailbox]);
}

bool sunder_world_receive(sunder_world *world, sunder_mailbox mailbox, int *sender,
                          sunder_cursor *bytes)
{
    if (!receive_local(world, mailbox, sender) && !receive_remote(world, mailbox, sender))
        return false;
    const sunder_buffer *received = &world->received[mailbox];
    *bytes = (sunder_cursor){received->items, received->items + received->count};
    return true;
}

void sunder_nap(double idle_since)
{
    sunder_nap_up_to(LONGEST_NAP, idle_since);
}

void sunder_nap_up_to(double longest, double idle_since)
{
    const double seconds = SHORTEST_NAP + NAP_FRACTION * (sunder_now() - idle_since);
    const struct timespec nap = {.tv_nsec = (long)(1e9 * SUNDER_MIN(seconds, longest))};
    nanosleep(&nap, NULL);
}
