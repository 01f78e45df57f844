/* The ranks that train together. Every function is collective. */
#pragma once

#include "base/buffer.h"

typedef struct sunder_team sunder_team;

struct sunder_team {
    uint32_t rank;
    uint32_t size;

    /* Gives every rank the content of rank 0's buffer. */
    void (*broadcast)(const sunder_team *team, sunder_buffer *bytes);
    /* If any rank failed, gives all of them the error of the first. */
    bool (*all_succeed)(const sunder_team *team, bool succeeded, sunder_error *error);
    /* Replaces each number with its sum over the ranks. */
    void (*sum)(const sunder_team *team, double *numbers, size_t count);

    /* In these two, an array has one part for each rank, of `part` floats. This one sends part r of
     * `sent` to rank r, and fills part r of `received` from rank r. It leaves out a rank's own. */
    void (*exchange)(const sunder_team *team, const float *sent, float *received, size_t part);
    /* Copies each rank's own part to all the others. */
    void (*share)(const sunder_team *team, float *floats, size_t part);

    const void *context;
};

/* How many of `count` things fall to this rank. */
static inline uint64_t sunder_team_portion(const sunder_team *team, uint64_t count)
{
    return count / team->size + (team->rank < count % team->size);
}
