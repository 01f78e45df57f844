/* Floats as files store them: little-endian, in 32 bits or 16, at any alignment. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef enum sunder_precision {
    SUNDER_F32,
    SUNDER_F16,
    SUNDER_BF16,
} sunder_precision;

static inline size_t sunder_precision_size(sunder_precision precision)
{
    return precision == SUNDER_F32 ? 4 : 2;
}

/* Rounds to the nearest. What is too large for F16 becomes infinite. */
void sunder_floats_encode(void *bytes, const float *values, size_t count,
                          sunder_precision precision);
/* Returns whether all of them are finite. */
bool sunder_floats_decode(float *values, const void *bytes, size_t count,
                          sunder_precision precision);
