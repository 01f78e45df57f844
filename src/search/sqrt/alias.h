/* Walker's alias method: a weighted draw from one random word, in constant time. */
#pragma once

#include <stdint.h>

typedef struct sunder_alias {
    uint32_t threshold; /* the chance, in units of 2^-32, that this column stands for itself */
    uint32_t other;
} sunder_alias;

/* Fills `count` columns, to draw each in proportion to 2 to the power of its logarithm. */
void sunder_alias_build(sunder_alias *columns, const double *logarithms, uint32_t count);

static inline uint32_t sunder_alias_draw(const sunder_alias *columns, uint32_t count, uint64_t word)
{
    __uint128_t scaled = (__uint128_t)word * count;
    uint32_t column = (uint32_t)(scaled >> 64);
    sunder_alias alias = columns[column];
    /* Arithmetic, because no branch can predict a random choice. */
    uint32_t keep = -(uint32_t)((uint32_t)(scaled >> 32) < alias.threshold);
    return (column & keep) | (alias.other & ~keep);
}
