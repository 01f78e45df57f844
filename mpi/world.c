#include "mpi/world.h"

#include <mpi.h>
#include <stdlib.h>
#include <sys/queue.h>
#include <time.h>

#include "base/clock.h"
#include "base/machine.h"
#include "mpi/launcher.h"

#define SHORTEST_NAP 10e-6
#define LONGEST_NAP 1e-3
/* A nap delays the next message by at most this part of the wait for it. */
#define NAP_FRACTION 0.125

typedef struct parcel {
    sunder_buffer bytes;
    MPI_Request request; /* on its way to another rank */
    STAILQ_ENTRY(parcel) link;
} parcel;

typedef STAILQ_HEAD(, parcel) parcel_queue;

struct sunder_world {
    int rank;
    int size;
    size_t memory;
    bool uses_mpi;
    bool broken;
    parcel_queue outgoing;                    /* MPI may still be reading these */
    parcel_queue local[SUNDER_MAILBOXES];     /* from this rank to itself */
    sunder_buffer received[SUNDER_MAILBOXES]; /* the latest of each */
};

sunder_world *sunder_world_alone(void)
{
    sunder_world *world = SUNDER_NEW(sunder_world, 1);
    world->size = 1;
    world->memory = sunder_machine_memory(1);
    STAILQ_INIT(&world->outgoing);
    for (int mailbox = 0; mailbox < SUNDER_MAILBOXES; mailbox++)
        STAILQ_INIT(&world->local[mailbox]);
    return world;
}

/* Collective. */
static size_t memory_on_tightest_node(void)
{
    MPI_Comm node = MPI_COMM_NULL;
    int neighbours = 1;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &node);
    MPI_Comm_size(node, &neighbours);
    MPI_Comm_free(&node);

    const uint64_t here = sunder_machine_memory((size_t)neighbours);
    uint64_t least = 0;
    MPI_Allreduce(&here, &least, 1, MPI_UINT64_T, MPI_MIN, MPI_COMM_WORLD);
    return least;
}

static void start_mpi(sunder_world *world, const sunder_launch *launch)
{
    /* Spares Open MPI a slow search for networks that one node has no use for. */
    if (launch->on_one_node)
        setenv("OMPI_MCA_pml", "ob1", false);
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &world->rank);
    MPI_Comm_size(MPI_COMM_WORLD, &world->size);
    world->memory = memory_on_tightest_node();
    world->uses_mpi = true;
}

sunder_world *sunder_world_open(sunder_error *error)
{
    const sunder_launch launch = sunder_launch_detect();
    sunder_world *world = sunder_world_alone();
    if (launch.offers_mpi && launch.size != 1)
        start_mpi(world, &launch);
    if (world->size > 1 || launch.size <= 1)
        return world;
    sunder_world_close(world);
    sunder_fail(error,
                "the launcher started %d copies, but each is rank 0 of 1; use the mpirun of the "
                "MPI that Sunder was built with, or srun --mpi=pmix (--mpi=pmi2 for MPICH)",
                launch.size);
    return NULL;
}

static sunder_buffer take_first(parcel_queue *queue)
{
    parcel *first = STAILQ_FIRST(queue);
    const sunder_buffer bytes = first->bytes;
    STAILQ_REMOVE_HEAD(queue, link);
    free(first);
    return bytes;
}

static void release_delivered(sunder_world *world)
{
    parcel_queue pending = STAILQ_HEAD_INITIALIZER(pending);
    while (!STAILQ_EMPTY(&world->outgoing)) {
        parcel *first = STAILQ_FIRST(&world->outgoing);
        int delivered = 0;
        MPI_Test(&first->request, &delivered, MPI_STATUS_IGNORE);
        if (delivered) {
            free(take_first(&world->outgoing).items);
        } else {
            STAILQ_REMOVE_HEAD(&world->outgoing, link);
            STAILQ_INSERT_TAIL(&pending, first, link);
        }
    }
    STAILQ_CONCAT(&world->outgoing, &pending);
}

void sunder_world_close(sunder_world *world)
{
    const double since = sunder_now();
    for (release_delivered(world); !STAILQ_EMPTY(&world->outgoing); release_delivered(world))
        sunder_nap(since);
    if (world->uses_mpi)
        MPI_Finalize();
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

void sunder_world_abort_if_broken(sunder_world *world, int exit_status)
{
    if (world->broken)
        MPI_Abort(MPI_COMM_WORLD, exit_status);
}

int sunder_world_rank(const sunder_world *world)
{
    return world->rank;
}

int sunder_world_size(const sunder_world *world)
{
    return world->size;
}

size_t sunder_world_memory(const sunder_world *world)
{
    return world->memory;
}

void sunder_world_send(sunder_world *world, int rank, sunder_mailbox mailbox, sunder_buffer bytes)
{
    parcel *sent = SUNDER_NEW(parcel, 1);
    sent->bytes = bytes;
    if (rank == world->rank) {
        STAILQ_INSERT_TAIL(&world->local[mailbox], sent, link);
        return;
    }
    MPI_Isend(bytes.items, (int)bytes.count, MPI_BYTE, rank, (int)mailbox, MPI_COMM_WORLD,
              &sent->request);
    STAILQ_INSERT_TAIL(&world->outgoing, sent, link);
}

static bool receive_local(sunder_world *world, sunder_mailbox mailbox, int *sender)
{
    if (STAILQ_EMPTY(&world->local[mailbox]))
        return false;
    free(world->received[mailbox].items);
    world->received[mailbox] = take_first(&world->local[mailbox]);
    *sender = world->rank;
    return true;
}

static bool receive_remote(sunder_world *world, sunder_mailbox mailbox, int *sender)
{
    if (!world->uses_mpi || (world->rank == 0 && mailbox == SUNDER_TO_WORKER))
        return false;
    release_delivered(world);

    /* A probe looks first and fetches afterwards, so it takes two to see what has just come. */
    int arrived = 0;
    MPI_Status status;
    for (int probes = 0; probes < 2 && !arrived; probes++)
        MPI_Iprobe(MPI_ANY_SOURCE, (int)mailbox, MPI_COMM_WORLD, &arrived, &status);
    if (!arrived)
        return false;

    int size = 0;
    MPI_Get_count(&status, MPI_BYTE, &size);
    sunder_buffer *bytes = &world->received[mailbox];
    SUNDER_RESERVE(bytes, (size_t)size);
    bytes->count = (size_t)size;
    *sender = status.MPI_SOURCE;
    MPI_Recv(bytes->items, size, MPI_BYTE, *sender, (int)mailbox, MPI_COMM_WORLD,
             MPI_STATUS_IGNORE);
    return true;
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
