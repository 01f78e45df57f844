/* The tier for any type and primitive: lanes of plain values. Its files are compiled once for each
 * instruction set, with numbers of 64 bits. */
#pragma once

#include "search/lanes/packed.h"
#include "search/lanes/residual.h"

/* A column. It starts with what a packed kernel takes for a row of 64 bits. */
typedef struct boxes {
    sunder_value values[SUNDER_LANES]; /* anything, where a lane is not defined */
    sunder_mask defined;
    sunder_mask open; /* defined lanes that hold a residual, not a value */
} boxes;

static inline bool is_defined(const boxes *column, uint32_t lane)
{
    return (column->defined >> lane) & 1;
}

static inline bool is_open(const boxes *column, uint32_t lane)
{
    return (column->open >> lane) & 1;
}

sunder_kernel IN_THIS_BUILD(any_primitive);
sunder_kernel IN_THIS_BUILD(any_form);

/* As a tier's `hash`, for columns of strings. */
void IN_THIS_BUILD(hash_strings)(sunder_rows block, const uint64_t *keys, sunder_mask lanes,
                                 uint64_t *hashes);
