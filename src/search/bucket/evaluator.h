/* Runs an application's kernel, one column at a time. */
#pragma once

#include <stdlib.h>

#include "search/bucket/walk.h"

/* All zeros is a fresh one. */
typedef struct sunder_evaluator {
    sunder_kernel *kernel;
    sunder_operands operands;
    const sunder_tier *tier;
    const sunder_batch *axis;
    uint32_t axis_position;
    uint32_t column;
    size_t axis_offset;
    char *widened; /* where a block of the axis goes first, if it is of a narrower tier; or NULL */
    sunder_scratch scratch;
    sunder_arena results; /* what boxed results point to; the caller resets it */
} sunder_evaluator;

/* `tier` is at least the application's. */
void sunder_evaluator_bind(sunder_evaluator *evaluator, sunder_stream *stream,
                           const sunder_application *application, uint32_t tier, uint32_t column);

/* Fills the column `result` from one block of the axis. */
static inline sunder_faults sunder_evaluator_run(sunder_evaluator *evaluator, uint32_t block,
                                                 sunder_mask lanes, void *result)
{
    const void *argument = evaluator->widened;
    if (argument)
        evaluator->tier->gather(
            evaluator->widened, 0,
            sunder_batch_rows(evaluator->axis, block, evaluator->column, evaluator->column + 1),
            SUNDER_ALL_LANES);
    else if (evaluator->axis)
        argument = evaluator->axis->blocks[block] + evaluator->axis_offset;
    evaluator->operands.arguments[evaluator->axis_position] = argument;
    evaluator->operands.live = lanes;
    return evaluator->kernel(result, &evaluator->operands);
}

static inline void sunder_evaluator_release(sunder_evaluator *evaluator)
{
    free(evaluator->scratch.allocation);
    sunder_arena_release(&evaluator->results);
}
