/* The transport over an MPI communicator. */
#pragma once

#include <mpi.h>

#include "mpi/transport.h"

/* Collective. Borrows the communicator, on which nothing else may be sent meanwhile. */
sunder_transport *sunder_transport_over(MPI_Comm comm);
