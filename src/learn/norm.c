/* Layer normalisation (Ba, Kiros and Hinton, 2016). */
#include <assert.h>
#include <math.h>

#include "learn/entry.h"
#include "learn/layers.h"
#include "learn/vectors.h"

#define LEAST_VARIANCE 1e-5f

/* `moments` gets two numbers a row: its mean, and the inverse of its deviation. */
SUNDER_VECTORISED static void norm_forward(const sunder_tape_entry *entry, float *moments,
                                           sunder_tensor *result)
{
    const size_t columns = result->columns;
    const float *gain = entry->b->values;
    const float *bias = entry->bias->values;
    for (size_t row = 0; row < result->rows; row++) {
        const float *x = sunder_tensor_row(entry->a, row);
        float *restrict out = sunder_tensor_row(result, row);
        const float mean = sunder_floats_sum(x, columns) / (float)columns;
#pragma omp simd
        for (size_t i = 0; i < columns; i++)
            out[i] = x[i] - mean;
        const float inverse =
            1 / sqrtf(sunder_floats_dot(out, out, columns) / (float)columns + LEAST_VARIANCE);
#pragma omp simd
        for (size_t i = 0; i < columns; i++)
            out[i] = out[i] * inverse * gain[i] + bias[i];
        moments[2 * row] = mean;
        moments[2 * row + 1] = inverse;
    }
}

SUNDER_VECTORISED static void norm_backward(const sunder_tape_entry *entry)
{
    const size_t columns = entry->a->columns;
    const float *gain = entry->b->values;
    float *normal = entry->scratch;
    for (size_t row = 0; row < entry->a->rows; row++) {
        const float *x = sunder_tensor_row(entry->a, row);
        const float *slope = sunder_gradient_row(entry->result, row);
        const float mean = entry->saved[2 * row];
        const float inverse = entry->saved[2 * row + 1];
        /* The parts of the slope that would only move the row's mean, or its variance. */
        float shift = 0;
        float stretch = 0;
#pragma omp simd reduction(+ : shift, stretch)
        for (size_t i = 0; i < columns; i++) {
            normal[i] = (x[i] - mean) * inverse;
            shift += slope[i] * gain[i];
            stretch += slope[i] * gain[i] * normal[i];
        }
        if (entry->b->gradient)
            sunder_floats_add_products(entry->b->gradient, slope, normal, columns);
        if (entry->bias->gradient)
            sunder_floats_add(entry->bias->gradient, 1, slope, columns);
        if (!entry->a->gradient)
            continue;
        float *gradient = sunder_gradient_row(entry->a, row);
        shift /= (float)columns;
        stretch /= (float)columns;
#pragma omp simd
        for (size_t i = 0; i < columns; i++)
            gradient[i] += inverse * (slope[i] * gain[i] - shift - stretch * normal[i]);
    }
}

sunder_tensor *sunder_layer_norm(sunder_tape *tape, const sunder_tensor *x,
                                 const sunder_tensor *gain, const sunder_tensor *bias)
{
    assert(sunder_tensor_size(gain) == x->columns && sunder_tensor_size(bias) == x->columns);
    float *moments = sunder_floats_allocate(&tape->arena, 2 * (size_t)x->rows);
    const sunder_tape_entry entry = {
        .backward = norm_backward,
        .a = x,
        .b = gain,
        .bias = bias,
        .saved = moments,
        .scratch = sunder_floats_allocate(&tape->arena, x->columns),
    };
    sunder_tensor *result = sunder_tape_record(tape, x->rows, x->columns, entry);
    norm_forward(&entry, moments, result);
    return result;
}
