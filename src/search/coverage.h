/* The total probability of the distinct programs in a stream that repeats them. It is exact while
 * they fit in memory, and an unbiased estimate after that. */
#pragma once

#include "base/memory.h"
#include "base/table.h"

/* Start with all zeros but for `memory`. */
typedef struct sunder_coverage {
    size_t memory; /* bytes */
    double total;
    double bar; /* only programs of a higher priority are remembered */
    SUNDER_VECTOR(struct sunder_remembered) remembered;
    sunder_table hashes; /* of those */
} sunder_coverage;

/* `hash` stands for the program, and must look random. */
void sunder_coverage_add(sunder_coverage *coverage, uint64_t hash, double probability);
void sunder_coverage_release(sunder_coverage *coverage);
