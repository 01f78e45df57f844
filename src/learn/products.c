/* Layers that multiply matrices. */
#include <assert.h>

#include "learn/blas.h"
#include "learn/entry.h"
#include "learn/layers.h"
#include "learn/vectors.h"

static sunder_factor factor_of(const sunder_tensor *tensor, bool transposed)
{
    return (sunder_factor){tensor->values, tensor->columns, transposed};
}

static sunder_factor flipped(sunder_factor factor)
{
    factor.transposed = !factor.transposed;
    return factor;
}

/* Adds left · right to the gradient of an operand, or its transpose if that is what was used. */
static void add_to_gradient(const sunder_blas *blas, const sunder_tensor *operand, bool transposed,
                            sunder_factor left, sunder_factor right, uint32_t inner)
{
    if (operand->gradient)
        sunder_blas_multiply(blas, operand->gradient, transposed ? flipped(right) : left,
                             transposed ? flipped(left) : right, operand->rows, inner,
                             operand->columns);
}

static void matmul_backward(const sunder_tape_entry *entry)
{
    const sunder_tensor *result = entry->result;
    const sunder_factor a = factor_of(entry->a, entry->flags & SUNDER_TRANSPOSE_FIRST);
    const sunder_factor b = factor_of(entry->b, entry->flags & SUNDER_TRANSPOSE_SECOND);
    const sunder_factor slope = {result->gradient, result->columns, false};
    add_to_gradient(entry->tape->blas, entry->a, a.transposed, slope, flipped(b), result->columns);
    add_to_gradient(entry->tape->blas, entry->b, b.transposed, flipped(a), slope, result->rows);
}

sunder_tensor *sunder_matmul(sunder_tape *tape, const sunder_tensor *a, const sunder_tensor *b,
                             sunder_transposes transposes)
{
    const bool first = transposes & SUNDER_TRANSPOSE_FIRST;
    const bool second = transposes & SUNDER_TRANSPOSE_SECOND;
    const uint32_t inner = first ? a->rows : a->columns;
    assert(inner == (second ? b->columns : b->rows));
    sunder_tensor *result = sunder_tensor_clear(sunder_tape_record(
        tape, first ? a->columns : a->rows, second ? b->rows : b->columns,
        (sunder_tape_entry){.backward = matmul_backward, .a = a, .b = b, .flags = transposes}));
    sunder_blas_multiply(tape->blas, result->values, factor_of(a, first), factor_of(b, second),
                         result->rows, inner, result->columns);
    return result;
}

SUNDER_VECTORISED static void linear_backward(const sunder_tape_entry *entry)
{
    const sunder_tensor *result = entry->result;
    matmul_backward(entry);
    for (uint32_t row = 0; entry->bias->gradient && row < result->rows; row++)
        sunder_floats_add(entry->bias->gradient, 1, sunder_gradient_row(result, row),
                          result->columns);
}

sunder_tensor *sunder_linear(sunder_tape *tape, const sunder_tensor *x,
                             const sunder_tensor *weights, const sunder_tensor *bias)
{
    if (!bias)
        return sunder_matmul(tape, x, weights, SUNDER_TRANSPOSE_NONE);
    assert(x->columns == weights->rows && bias->rows == 1 && bias->columns == weights->columns);
    sunder_tensor *result = sunder_tape_record(
        tape, x->rows, weights->columns,
        (sunder_tape_entry){.backward = linear_backward, .a = x, .b = weights, .bias = bias});
    for (uint32_t row = 0; row < x->rows; row++)
        memcpy(sunder_tensor_row(result, row), bias->values, bias->columns * sizeof(float));
    sunder_blas_multiply(tape->blas, result->values, factor_of(x, false), factor_of(weights, false),
                         x->rows, x->columns, result->columns);
    return result;
}
