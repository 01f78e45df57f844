/* Loops over floats. Each becomes vector code within a function that is SUNDER_VECTORISED. */
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* Builds a static function for each instruction set, and picks one as the program starts. */
#ifdef __x86_64__
#define SUNDER_VECTORISED __attribute__((target_clones("avx512f", "avx2", "default")))
#else
#define SUNDER_VECTORISED
#endif

#define SUNDER_INLINE static inline __attribute__((always_inline))

SUNDER_INLINE float sunder_float_of_bits(uint32_t bits)
{
    float number;
    memcpy(&number, &bits, sizeof number);
    return number;
}

SUNDER_INLINE uint32_t sunder_bits_of_float(float number)
{
    uint32_t bits;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

/* sum += factor × x */
SUNDER_INLINE void sunder_floats_add(float *restrict sum, float factor, const float *restrict x,
                                     size_t count)
{
    for (size_t i = 0; i < count; i++)
        sum[i] += factor * x[i];
}

/* sum += a × b */
SUNDER_INLINE void sunder_floats_add_products(float *restrict sum, const float *a, const float *b,
                                              size_t count)
{
    for (size_t i = 0; i < count; i++)
        sum[i] += a[i] * b[i];
}

SUNDER_INLINE float sunder_floats_sum(const float *x, size_t count)
{
    float sum = 0;
#pragma omp simd reduction(+ : sum)
    for (size_t i = 0; i < count; i++)
        sum += x[i];
    return sum;
}

SUNDER_INLINE float sunder_floats_dot(const float *a, const float *b, size_t count)
{
    float sum = 0;
#pragma omp simd reduction(+ : sum)
    for (size_t i = 0; i < count; i++)
        sum += a[i] * b[i];
    return sum;
}
