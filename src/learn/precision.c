#include "learn/precision.h"

#include <math.h>

#include "learn/vectors.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "weight files are little-endian");

enum {
    HALF_SIGN = 0x8000,
    HALF_INFINITY = 0x7c00,
    HALF_LEAST_NORMAL = 0x400,
    HALF_SHIFT = 13,                /* the bits of a float's fraction that a half lacks */
    HALF_REBIAS = (127 - 15) << 23, /* between their exponents */
};

/* Drops the low bits, rounding to the nearest, and ties to even. */
static uint32_t round_off(uint32_t bits, unsigned dropped)
{
    return (bits + (1U << (dropped - 1)) - 1 + (bits >> dropped & 1)) >> dropped;
}

static uint32_t half_of(float number)
{
    const uint32_t sign = signbit(number) ? HALF_SIGN : 0;
    const float magnitude = fabsf(number);
    if (magnitude < 0x1p-14f)
        return sign | (uint32_t)lrintf(magnitude * 0x1p24f);
    const uint32_t bits = round_off(sunder_bits_of_float(magnitude) - HALF_REBIAS, HALF_SHIFT);
    return sign | (bits < HALF_INFINITY ? bits : HALF_INFINITY);
}

SUNDER_INLINE uint32_t widen_half(uint32_t half)
{
    const int32_t magnitude = (int32_t)half & (HALF_SIGN - 1);
    const uint32_t small = sunder_bits_of_float((float)magnitude * 0x1p-24f);
    const uint32_t rebias = magnitude < HALF_INFINITY ? HALF_REBIAS : 2 * HALF_REBIAS;
    const uint32_t large = ((uint32_t)magnitude << HALF_SHIFT) + rebias;
    return (half & HALF_SIGN) << 16 | (magnitude < HALF_LEAST_NORMAL ? small : large);
}

void sunder_floats_encode(void *bytes, const float *values, size_t count,
                          sunder_precision precision)
{
    if (precision == SUNDER_F32) {
        memcpy(bytes, values, count * sizeof *values);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        const uint16_t half = precision == SUNDER_F16
                                  ? half_of(values[i])
                                  : round_off(sunder_bits_of_float(values[i]), 16);
        memcpy((char *)bytes + i * sizeof half, &half, sizeof half);
    }
}

SUNDER_VECTORISED static bool decode(float *restrict values, const char *restrict bytes,
                                     size_t count, sunder_precision precision)
{
    if (precision == SUNDER_F32)
        memcpy(values, bytes, count * sizeof *values);
    else
        for (size_t i = 0; i < count; i++) {
            uint16_t half;
            memcpy(&half, bytes + i * sizeof half, sizeof half);
            values[i] = sunder_float_of_bits(precision == SUNDER_F16 ? widen_half(half)
                                                                     : (uint32_t)half << 16);
        }
    int finite = 1;
    for (size_t i = 0; i < count; i++)
        finite &= fabsf(values[i]) < INFINITY;
    return finite;
}

bool sunder_floats_decode(float *values, const void *bytes, size_t count,
                          sunder_precision precision)
{
    return decode(values, bytes, count, precision);
}
