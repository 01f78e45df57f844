/* Layers that pick, pool and join rows. */
#include <assert.h>

#include "learn/entry.h"
#include "learn/layers.h"
#include "learn/vectors.h"

SUNDER_VECTORISED static void bag_backward(const sunder_tape_entry *entry)
{
    const uint32_t *starts = entry->segments.starts;
    for (uint32_t bag = 0; bag < entry->segments.count; bag++)
        for (uint32_t i = starts[bag]; i < starts[bag + 1]; i++)
            sunder_floats_add(sunder_gradient_row(entry->a, entry->indices[i]),
                              entry->saved ? entry->saved[i] : 1,
                              sunder_gradient_row(entry->result, bag), entry->a->columns);
}

SUNDER_VECTORISED static void bag_forward(const sunder_tape_entry *entry, sunder_tensor *result)
{
    const uint32_t *starts = entry->segments.starts;
    for (uint32_t bag = 0; bag < entry->segments.count; bag++)
        for (uint32_t i = starts[bag]; i < starts[bag + 1]; i++) {
            assert(entry->indices[i] < entry->a->rows);
            sunder_floats_add(sunder_tensor_row(result, bag), entry->saved ? entry->saved[i] : 1,
                              sunder_tensor_row(entry->a, entry->indices[i]), result->columns);
        }
}

sunder_tensor *sunder_embedding_bag(sunder_tape *tape, const sunder_tensor *table,
                                    const uint32_t *indices, const float *factors,
                                    sunder_segments bags)
{
    const sunder_tape_entry entry = {.backward = bag_backward,
                                     .a = table,
                                     .indices = indices,
                                     .saved = factors,
                                     .segments = bags};
    sunder_tensor *result = sunder_tape_record(tape, bags.count, table->columns, entry);
    bag_forward(&entry, sunder_tensor_clear(result));
    return result;
}

SUNDER_VECTORISED static void gather_backward(const sunder_tape_entry *entry)
{
    for (uint32_t row = 0; row < entry->result->rows; row++)
        sunder_floats_add(sunder_gradient_row(entry->a, entry->indices[row]), 1,
                          sunder_gradient_row(entry->result, row), entry->a->columns);
}

sunder_tensor *sunder_gather(sunder_tape *tape, const sunder_tensor *x, const uint32_t *indices,
                             uint32_t count)
{
    sunder_tensor *result = sunder_tape_record(
        tape, count, x->columns,
        (sunder_tape_entry){.backward = gather_backward, .a = x, .indices = indices});
    for (uint32_t row = 0; row < count; row++) {
        assert(indices[row] < x->rows);
        memcpy(sunder_tensor_row(result, row), sunder_tensor_row(x, indices[row]),
               x->columns * sizeof(float));
    }
    return result;
}

/* Of rows that tie for the greatest, the first takes the gradient, and leaves none for the rest. */
SUNDER_VECTORISED static void max_pool_backward(const sunder_tape_entry *entry)
{
    const uint32_t *starts = entry->segments.starts;
    const size_t columns = entry->a->columns;
    for (uint32_t group = 0; group < entry->segments.count; group++) {
        const float *greatest = sunder_tensor_row(entry->result, group);
        float *restrict left = sunder_gradient_row(entry->result, group);
        for (uint32_t row = starts[group]; row < starts[group + 1]; row++) {
            const float *values = sunder_tensor_row(entry->a, row);
            float *restrict gradient = sunder_gradient_row(entry->a, row);
#pragma omp simd
            for (size_t i = 0; i < columns; i++) {
                const float taken = left[i] * (float)(values[i] == greatest[i]);
                gradient[i] += taken;
                left[i] -= taken;
            }
        }
    }
}

SUNDER_VECTORISED static void max_pool_forward(const sunder_tensor *x, sunder_segments groups,
                                               sunder_tensor *result)
{
    const size_t columns = x->columns;
    for (uint32_t group = 0; group < groups.count; group++) {
        float *restrict greatest = sunder_tensor_row(result, group);
        for (uint32_t row = groups.starts[group]; row < groups.starts[group + 1]; row++) {
            const float *values = sunder_tensor_row(x, row);
            const float *rival = row == groups.starts[group] ? values : greatest;
#pragma omp simd
            for (size_t i = 0; i < columns; i++)
                greatest[i] = values[i] > rival[i] ? values[i] : rival[i];
        }
    }
}

sunder_tensor *sunder_max_pool(sunder_tape *tape, const sunder_tensor *x, sunder_segments groups)
{
    assert(groups.starts[groups.count] == x->rows);
    sunder_tensor *result = sunder_tape_record(
        tape, groups.count, x->columns,
        (sunder_tape_entry){.backward = max_pool_backward, .a = x, .segments = groups});
    max_pool_forward(x, groups, sunder_tensor_clear(result));
    return result;
}

SUNDER_VECTORISED static void concat_backward(const sunder_tape_entry *entry)
{
    const sunder_tensor *a = entry->a;
    const sunder_tensor *b = entry->b;
    for (uint32_t row = 0; row < a->rows; row++) {
        const float *slope = sunder_gradient_row(entry->result, row);
        if (a->gradient)
            sunder_floats_add(sunder_gradient_row(a, row), 1, slope, a->columns);
        if (b->gradient)
            sunder_floats_add(sunder_gradient_row(b, row), 1, slope + a->columns, b->columns);
    }
}

sunder_tensor *sunder_concat(sunder_tape *tape, const sunder_tensor *a, const sunder_tensor *b)
{
    assert(a->rows == b->rows);
    sunder_tensor *result =
        sunder_tape_record(tape, a->rows, a->columns + b->columns,
                           (sunder_tape_entry){.backward = concat_backward, .a = a, .b = b});
    for (uint32_t row = 0; row < a->rows; row++) {
        float *joined = sunder_tensor_row(result, row);
        memcpy(joined, sunder_tensor_row(a, row), a->columns * sizeof(float));
        memcpy(joined + a->columns, sunder_tensor_row(b, row), b->columns * sizeof(float));
    }
    return result;
}

sunder_tensor *sunder_reshape(sunder_tape *tape, const sunder_tensor *x, uint32_t rows,
                              uint32_t columns)
{
    const sunder_tensor view = {rows, columns, x->values, x->gradient};
    assert(sunder_tensor_size(&view) == sunder_tensor_size(x));
    return sunder_arena_copy(&tape->arena, &view, sizeof view);
}
