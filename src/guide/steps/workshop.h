/* What the parts of one step-wise search share. */
#pragma once

#include <string.h>

#include "guide/steps/bench.h"
#include "guide/steps/policy.h"
#include "guide/steps/stepwise.h"

/* A part returns once it has done this much work, in rough nanoseconds. */
#define SUNDER_STINT 100000

typedef struct sunder_workshop {
    sunder_stepwise options;
    sunder_mission mission;
    const sunder_policy *policy;
    const sunder_operator *const *operators; /* by action */
    sunder_tape tape;
    sunder_bench bench;
    uint64_t work;             /* in this advance, besides the bench's */
    uint64_t candidates;       /* tried, and not yet reported */
    const sunder_datum *found; /* it equals the target, and lasts until the next advance */
} sunder_workshop;

static inline const sunder_action *sunder_workshop_action(const sunder_workshop *shop,
                                                          const sunder_move *move)
{
    return &shop->bench.toolkit->actions.items[move->action];
}

/* Whether a part should return. */
static inline bool sunder_workshop_rests(const sunder_workshop *shop)
{
    return shop->found || shop->work + shop->bench.work >= SUNDER_STINT;
}

/* The tensor must have room for it. */
static inline void sunder_add_row(sunder_tensor *tensor, const float *row)
{
    memcpy(sunder_tensor_row(tensor, tensor->rows++), row, tensor->columns * sizeof *row);
}

/* Zeros with room for so many rows, of which none is in use yet. */
static inline sunder_tensor *sunder_empty_rows(sunder_workshop *shop, uint32_t room,
                                               uint32_t columns)
{
    sunder_tensor *tensor = sunder_tape_input(&shop->tape, room, columns);
    tensor->rows = 0;
    return tensor;
}
