/* How bytes get from one rank to another. Nothing but its maker needs MPI to link. */
#pragma once

#include "base/buffer.h"

typedef struct sunder_transport sunder_transport;

struct sunder_transport {
    int rank;
    int size;
    size_t memory; /* what the cgroup or the machine leaves each rank of the tightest node */

    /* Takes over `bytes`, and never waits. */
    void (*send)(sunder_transport *self, int rank, int tag, sunder_buffer bytes);
    /* Replaces the content of `bytes`, or returns false if nothing has come. */
    bool (*receive)(sunder_transport *self, int tag, int *sender, sunder_buffer *bytes);
    /* Whether all that was sent has left. */
    bool (*is_flushed)(sunder_transport *self);
    /* It must be flushed. */
    void (*free)(sunder_transport *self);
};
