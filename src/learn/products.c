/* Layers that multiply matrices. */
#include <assert.h>

#include "learn/blas.h"
#include "learn/entry.h"
#include "learn/layers.h"
#include "learn/vectors.h"

static sunder_factor plain(const sunder_tensor *tensor)
{
    return (sunder_factor){tensor->values, tensor->columns, false};
}

static sunder_factor slope_of(const sunder_tensor *tensor)
{
    return (sunder_factor){tensor->gradient, tensor->columns, false};
}

static sunder_factor transposed(sunder_factor factor)
{
    factor.transposed = true;
    return factor;
}

/* Adds left · right to the operand's gradient, if it has one. */
static void add_to_gradient(const sunder_tape *tape, const sunder_tensor *operand,
                            sunder_factor left, sunder_factor right, uint32_t inner)
{
    if (operand->gradient)
        sunder_blas_multiply(tape->blas, operand->gradient, left, right, operand->rows, inner,
                             operand->columns);
}

static void dots_backward(const sunder_tape_entry *entry)
{
    const sunder_tensor *result = entry->result;
    const sunder_factor slope = slope_of(result);
    add_to_gradient(entry->tape, entry->a, slope, plain(entry->b), result->columns);
    add_to_gradient(entry->tape, entry->b, transposed(slope), plain(entry->a), result->rows);
}

sunder_tensor *sunder_dots(sunder_tape *tape, const sunder_tensor *a, const sunder_tensor *b)
{
    assert(a->columns == b->columns);
    sunder_tensor *result = sunder_tensor_clear(sunder_tape_record(
        tape, a->rows, b->rows, (sunder_tape_entry){.backward = dots_backward, .a = a, .b = b}));
    sunder_blas_multiply(tape->blas, result->values, plain(a), transposed(plain(b)), a->rows,
                         a->columns, b->rows);
    return result;
}

SUNDER_VECTORISED static void linear_backward(const sunder_tape_entry *entry)
{
    const sunder_tensor *result = entry->result;
    const sunder_factor slope = slope_of(result);
    add_to_gradient(entry->tape, entry->a, slope, transposed(plain(entry->b)), result->columns);
    add_to_gradient(entry->tape, entry->b, transposed(plain(entry->a)), slope, result->rows);
    for (uint32_t row = 0; entry->bias->gradient && row < result->rows; row++)
        sunder_floats_add(entry->bias->gradient, 1, sunder_gradient_row(result, row),
                          result->columns);
}

sunder_tensor *sunder_linear(sunder_tape *tape, const sunder_tensor *x, sunder_dense layer)
{
    const sunder_tensor *weights = layer.weights;
    const sunder_tensor *bias = layer.bias;
    assert(x->columns == weights->rows && bias->rows == 1 && bias->columns == weights->columns);
    sunder_tensor *result = sunder_tape_record(
        tape, x->rows, weights->columns,
        (sunder_tape_entry){.backward = linear_backward, .a = x, .b = weights, .bias = bias});
    for (uint32_t row = 0; row < x->rows; row++)
        memcpy(sunder_tensor_row(result, row), bias->values, bias->columns * sizeof(float));
    sunder_blas_multiply(tape->blas, result->values, plain(x), plain(weights), x->rows, x->columns,
                         result->columns);
    return result;
}
