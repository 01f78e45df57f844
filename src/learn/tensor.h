/* Matrices of floats. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "base/arena.h"

typedef struct sunder_tensor {
    uint32_t rows;
    uint32_t columns;
    float *values;   /* row after row */
    float *gradient; /* of the loss, in the same layout; NULL where none is wanted */
} sunder_tensor;

static inline size_t sunder_tensor_size(const sunder_tensor *tensor)
{
    return (size_t)tensor->rows * tensor->columns;
}

static inline float *sunder_tensor_row(const sunder_tensor *tensor, size_t row)
{
    return tensor->values + row * tensor->columns;
}

/* Not zeroed; aligned to a cache line, so that no vector straddles two. */
static inline float *sunder_floats_allocate(sunder_arena *arena, size_t count)
{
    const size_t line = 64;
    char *memory = sunder_arena_allocate(arena, count * sizeof(float) + line);
    return (float *)(memory + -(uintptr_t)memory % line);
}

/* The parameters of a linear layer. */
typedef struct sunder_dense {
    const sunder_tensor *weights; /* [inputs][outputs] */
    const sunder_tensor *bias;    /* [1][outputs] */
} sunder_dense;

/* Runs of items, one after another: segment i is from starts[i] up to starts[i + 1]. */
typedef struct sunder_segments {
    const uint32_t *starts; /* count + 1 of them, of which the first is 0 */
    uint32_t count;
} sunder_segments;
