/* How the values of the chosen examples lie in blocks. */
#pragma once

#include "search/bucket/selection.h"
#include "search/lanes/plan.h"

#define SUNDER_BATCH_BLOCKS 8
#define SUNDER_BATCH_LANES (SUNDER_BATCH_BLOCKS * SUNDER_LANES)

/* The blocks of one type. */
typedef struct sunder_shape {
    const sunder_type *type;
    const uint32_t *first_row; /* by column, and one more for the end */
} sunder_shape;

typedef struct sunder_column {
    uint32_t example;
    uint32_t capacity;
    int64_t steps;
    const sunder_example *values;
    void *target[SUNDER_PACKED_TIERS]; /* the wanted output in every lane */
} sunder_column;

typedef struct sunder_layout {
    const sunder_grammar *grammar;
    bool *starved; /* the judge's */
    const sunder_tier *const *tiers;
    uint32_t tier_count;
    bool packed;
    bool higher_order; /* some values are functions */
    bool guarded;      /* a program may be defined where a part of it is not */
    sunder_column *columns;
    uint32_t column_count;
    uint32_t checked_count; /* the other columns are open examples, which only tell values apart */
    sunder_shape *shapes;   /* by non-terminal */
    const sunder_recipe *const *recipes; /* by rule, then by tier */
    uint64_t *keys;                      /* by row, for hashing */
    uint32_t batch_blocks;
    uint32_t batch_lanes; /* fewer than a block has, if the examples are huge */
    size_t batch_bytes;   /* roughly, with what boxed lanes point to */
    bool swells; /* the examples are large, and functions can make values many times as large */
    size_t largest_column; /* bytes */

    sunder_arena arena;
} sunder_layout;

/* The processor must be able to run the kernels that the problem's settings name. */
void sunder_layout_init(sunder_layout *layout, const sunder_grammar *grammar, sunder_judge *judge,
                        const sunder_selection *chosen, sunder_packing packing);
void sunder_layout_release(sunder_layout *layout);

/* Of the lists, and at least 1. No packed kernel makes a list longer than its arguments. */
size_t sunder_longest_input(const sunder_type *type, const sunder_example *example);

/* Up to SUNDER_BATCH_BLOCKS blocks of one non-terminal and tier. */
typedef struct sunder_batch {
    const sunder_shape *shape;
    const sunder_tier *tier;
    uint32_t tier_index;
    uint32_t columns; /* that are filled in, in the order of probing */
    uint32_t count;   /* of live lanes */
    uint32_t block_count;
    char *blocks[SUNDER_BATCH_BLOCKS];
    sunder_mask live[SUNDER_BATCH_BLOCKS];
    const sunder_arena *fresh; /* of a computed one: what boxed lanes point to, for a moment */
} sunder_batch;

static inline uint32_t sunder_masks_count(const sunder_mask *masks, uint32_t count)
{
    uint32_t total = 0;
    for (uint32_t i = 0; i < count; i++)
        total += sunder_mask_count(masks[i]);
    return total;
}

/* The columns from `first` up to `end` of a block. */
static inline sunder_rows sunder_batch_rows(const sunder_batch *batch, uint32_t block,
                                            uint32_t first, uint32_t end)
{
    const uint32_t *first_row = batch->shape->first_row;
    return (sunder_rows){batch->blocks[block] + first_row[first] * batch->tier->row_size,
                         first_row[end] - first_row[first], batch->tier->bits};
}

/* Rounded up to whole cache lines. */
static inline size_t sunder_block_size(const sunder_layout *layout, const sunder_shape *shape,
                                       uint32_t tier)
{
    size_t size = shape->first_row[layout->column_count] * layout->tiers[tier]->row_size;
    return (size + 63) & ~(size_t)63;
}
