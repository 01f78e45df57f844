/* Layers that work element by element. */
#include <assert.h>

#include "learn/entry.h"
#include "learn/layers.h"
#include "learn/vectors.h"

/* Where the row of b starts that goes with this row of a. */
static size_t partner(const sunder_tensor *b, size_t row)
{
    return b->rows == 1 ? 0 : row * b->columns;
}

SUNDER_VECTORISED static void plus_backward(const sunder_tape_entry *entry)
{
    const sunder_tensor *a = entry->a;
    const sunder_tensor *b = entry->b;
    if (a->gradient)
        sunder_floats_add(a->gradient, 1, entry->result->gradient, sunder_tensor_size(a));
    for (size_t row = 0; b->gradient && row < a->rows; row++)
        sunder_floats_add(b->gradient + partner(b, row), 1, sunder_gradient_row(entry->result, row),
                          a->columns);
}

SUNDER_VECTORISED static void plus_forward(const sunder_tensor *a, const sunder_tensor *b,
                                           sunder_tensor *result)
{
    const size_t columns = a->columns;
    for (size_t row = 0; row < a->rows; row++) {
        const float *left = sunder_tensor_row(a, row);
        const float *right = b->values + partner(b, row);
        float *restrict out = sunder_tensor_row(result, row);
#pragma omp simd
        for (size_t i = 0; i < columns; i++)
            out[i] = left[i] + right[i];
    }
}

sunder_tensor *sunder_plus(sunder_tape *tape, const sunder_tensor *a, const sunder_tensor *b)
{
    assert(a->columns == b->columns && (a->rows == b->rows || b->rows == 1));
    sunder_tensor *result = sunder_tape_record(
        tape, a->rows, a->columns, (sunder_tape_entry){.backward = plus_backward, .a = a, .b = b});
    plus_forward(a, b, result);
    return result;
}

SUNDER_VECTORISED static void add_scaled(float *sum, float factor, const float *x, size_t count)
{
    sunder_floats_add(sum, factor, x, count);
}

static void scaled_backward(const sunder_tape_entry *entry)
{
    add_scaled(entry->a->gradient, entry->factor, entry->result->gradient,
               sunder_tensor_size(entry->a));
}

sunder_tensor *sunder_scaled(sunder_tape *tape, const sunder_tensor *x, float factor)
{
    sunder_tensor *result = sunder_tape_record(
        tape, x->rows, x->columns,
        (sunder_tape_entry){.backward = scaled_backward, .a = x, .factor = factor});
    add_scaled(sunder_tensor_clear(result)->values, factor, x->values, sunder_tensor_size(x));
    return result;
}

SUNDER_VECTORISED static void relu_backward(const sunder_tape_entry *entry)
{
    const size_t size = sunder_tensor_size(entry->a);
    const float *values = entry->result->values;
    const float *slope = entry->result->gradient;
    float *gradient = entry->a->gradient;
#pragma omp simd
    for (size_t i = 0; i < size; i++)
        gradient[i] += slope[i] * (float)(values[i] > 0);
}

SUNDER_VECTORISED static void relu_forward(const float *x, float *restrict out, size_t size)
{
    for (size_t i = 0; i < size; i++)
        out[i] = x[i] > 0 ? x[i] : 0;
}

sunder_tensor *sunder_relu(sunder_tape *tape, const sunder_tensor *x)
{
    sunder_tensor *result = sunder_tape_record(
        tape, x->rows, x->columns, (sunder_tape_entry){.backward = relu_backward, .a = x});
    relu_forward(x->values, result->values, sunder_tensor_size(x));
    return result;
}
