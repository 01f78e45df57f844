/* A rank by itself has not started MPI, and has nothing to send. */
#include "mpi/team.h"

#include <mpi.h>

#include "mpi/startup.h"

static void broadcast(const sunder_team *team, sunder_buffer *bytes)
{
    if (team->size == 1)
        return;
    const size_t size = sunder_world_broadcast(team->context, bytes->count);
    SUNDER_RESERVE(bytes, size + 1);
    bytes->count = size;
    bytes->items[size] = '\0';
    MPI_Bcast(bytes->items, (int)size, MPI_BYTE, 0, MPI_COMM_WORLD);
}

static bool all_succeed(const sunder_team *team, bool succeeded, sunder_error *error)
{
    return sunder_world_all_succeed(team->context, succeeded, error);
}

static void sum(const sunder_team *team, double *numbers, size_t count)
{
    if (team->size > 1)
        MPI_Allreduce(MPI_IN_PLACE, numbers, (int)count, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
}

static void exchange(const sunder_team *team, const float *sent, float *received, size_t part)
{
    for (uint32_t distance = 1; distance < team->size; distance++) {
        const uint32_t to = (team->rank + distance) % team->size;
        const uint32_t from = (team->rank + team->size - distance) % team->size;
        MPI_Sendrecv(sent + to * part, (int)part, MPI_FLOAT, (int)to, SUNDER_MAILBOXES,
                     received + from * part, (int)part, MPI_FLOAT, (int)from, SUNDER_MAILBOXES,
                     MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    }
}

static void share(const sunder_team *team, float *floats, size_t part)
{
    if (team->size > 1)
        MPI_Allgather(MPI_IN_PLACE, 0, MPI_DATATYPE_NULL, floats, (int)part, MPI_FLOAT,
                      MPI_COMM_WORLD);
}

sunder_team sunder_team_of(const sunder_world *world)
{
    return (sunder_team){
        .rank = (uint32_t)sunder_world_rank(world),
        .size = (uint32_t)sunder_world_size(world),
        .broadcast = broadcast,
        .all_succeed = all_succeed,
        .sum = sum,
        .exchange = exchange,
        .share = share,
        .context = world,
    };
}
