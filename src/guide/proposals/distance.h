/* How far a program's output is from the wanted one. */
#pragma once

#include "lang/value.h"

typedef struct sunder_target {
    const sunder_type *type;
    sunder_value value;
    /* Of a string or a list: a bit for each place that holds an item of that bucket. */
    __uint128_t places[UINT8_MAX + 1];
} sunder_target;

/* Borrows the type and the value. */
void sunder_target_init(sunder_target *target, const sunder_type *type, sunder_value value);

typedef struct sunder_miss {
    /* The items to insert and delete in a string or a list, the bits to flip in a bit-vector, or
     * the binary digits of the difference of integers. 0 for the target itself, and seldom else. */
    uint32_t distance;
    uint64_t mark; /* tells most values apart */
} sunder_miss;

#define SUNDER_FARTHEST (1 << 20)

/* Takes a bounded time, however large the value is. */
sunder_miss sunder_target_miss(const sunder_target *target, sunder_value value);
