#include "mpi/communicator.h"

#include <stdlib.h>

#include "base/machine.h"

typedef struct parcel {
    char *bytes;
    MPI_Request request;
} parcel;

typedef struct communicator {
    sunder_transport transport;
    MPI_Comm comm;
    SUNDER_VECTOR(parcel) outgoing; /* MPI may still be reading these */
} communicator;

/* NOLINTBEGIN(clang-analyzer-optin.mpi.MPI-Checker): it knows of MPI_Wait, but not of MPI_Test */
static void send_parcel(sunder_transport *transport, int rank, int tag, sunder_buffer bytes)
{
    communicator *self = (communicator *)transport;
    parcel sent = {.bytes = bytes.items};
    MPI_Isend(bytes.items, (int)bytes.count, MPI_BYTE, rank, tag, self->comm, &sent.request);
    SUNDER_PUSH(&self->outgoing, sent);
}
/* NOLINTEND(clang-analyzer-optin.mpi.MPI-Checker) */

static bool release_delivered(sunder_transport *transport)
{
    communicator *self = (communicator *)transport;
    size_t pending = 0;
    for (size_t i = 0; i < self->outgoing.count; i++) {
        parcel *sent = &self->outgoing.items[i];
        int delivered = 0;
        MPI_Test(&sent->request, &delivered, MPI_STATUS_IGNORE);
        if (delivered)
            free(sent->bytes);
        else
            self->outgoing.items[pending++] = *sent;
    }
    self->outgoing.count = pending;
    return pending == 0;
}

static bool receive_parcel(sunder_transport *transport, int tag, int *sender, sunder_buffer *bytes)
{
    const communicator *self = (communicator *)transport;
    release_delivered(transport);

    /* A probe looks first and fetches afterwards, so it takes two to see what has just come. */
    int arrived = 0;
    MPI_Status status;
    for (int probes = 0; probes < 2 && !arrived; probes++)
        MPI_Iprobe(MPI_ANY_SOURCE, tag, self->comm, &arrived, &status);
    if (!arrived)
        return false;

    int size = 0;
    MPI_Get_count(&status, MPI_BYTE, &size);
    SUNDER_RESERVE(bytes, (size_t)size);
    bytes->count = (size_t)size;
    *sender = status.MPI_SOURCE;
    MPI_Recv(bytes->items, size, MPI_BYTE, *sender, tag, self->comm, MPI_STATUS_IGNORE);
    return true;
}

static void free_communicator(sunder_transport *transport)
{
    communicator *self = (communicator *)transport;
    free(self->outgoing.items);
    free(self);
}

/* Collective. */
static size_t memory_on_tightest_node(MPI_Comm comm)
{
    MPI_Comm node = MPI_COMM_NULL;
    int neighbours = 1;
    MPI_Comm_split_type(comm, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &node);
    MPI_Comm_size(node, &neighbours);
    MPI_Comm_free(&node);

    const uint64_t here = sunder_machine_memory((size_t)neighbours);
    uint64_t least = 0;
    MPI_Allreduce(&here, &least, 1, MPI_UINT64_T, MPI_MIN, comm);
    return least;
}

sunder_transport *sunder_transport_over(MPI_Comm comm)
{
    communicator *self = SUNDER_NEW(communicator, 1);
    self->comm = comm;
    self->transport = (sunder_transport){
        .memory = memory_on_tightest_node(comm),
        .send = send_parcel,
        .receive = receive_parcel,
        .is_flushed = release_delivered,
        .free = free_communicator,
    };
    MPI_Comm_rank(comm, &self->transport.rank);
    MPI_Comm_size(comm, &self->transport.size);
    return &self->transport;
}
