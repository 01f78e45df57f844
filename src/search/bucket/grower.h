/* Raises the bank, one unit of height at a time. A bank of height h holds every value that a
 * program up to level h has as a proper part. */
#pragma once

#include "search/bucket/source.h"

typedef struct sunder_grower {
    sunder_bank *bank;
    sunder_stream *stream;
    uint32_t height;
    bool full;
    double bytes_per_candidate; /* the most of any large step: one that is abandoned is all waste */

    /* The step under way. */
    bool growing;
    double candidates;
    size_t bytes_before;
    uint32_t shelves_done;
    sunder_source *source;
} sunder_grower;

/* What the next step has to compute. */
sunder_work sunder_grower_work(const sunder_grower *grower);

/* Starts the next step, or finds the bank `full`. */
void sunder_grower_start(sunder_grower *grower);
/* Stores at most one batch, and returns how many candidates that had. When `growing` ends, the bank
 * is either higher or full. */
uint32_t sunder_grower_advance(sunder_grower *grower);

/* The highest level with a program, if no further step can find a new value; or SUNDER_NEVER. */
uint32_t sunder_grower_last_level(const sunder_grower *grower);
