/* For writing layers: how one puts its result on the tape. */
#pragma once

#include <string.h>

#include "learn/tape.h"

/* What a layer's backward pass needs. Each layer uses the fields that it has a use for. */
typedef struct sunder_tape_entry {
    /* Adds to the gradients of the operands, given that of the result. */
    void (*backward)(const struct sunder_tape_entry *entry);
    const sunder_tensor *a;
    const sunder_tensor *b;
    const sunder_tensor *bias;
    const uint32_t *indices;
    const float *saved;
    float *scratch;
    sunder_segments segments;
    float factor;
    /* Set by the tape. */
    const sunder_tensor *result;
    const sunder_tape *tape;
    const struct sunder_tape_entry *previous;
} sunder_tape_entry;

/* A result whose values are yet to be written. It has a gradient, and the entry is kept, only if
 * the tape wants gradients and an operand has one. */
sunder_tensor *sunder_tape_record(sunder_tape *tape, uint32_t rows, uint32_t columns,
                                  sunder_tape_entry entry);

static inline sunder_tensor *sunder_tensor_clear(sunder_tensor *tensor)
{
    memset(tensor->values, 0, sunder_tensor_size(tensor) * sizeof(float));
    return tensor;
}

static inline float *sunder_gradient_row(const sunder_tensor *tensor, size_t row)
{
    return tensor->gradient + row * tensor->columns;
}
