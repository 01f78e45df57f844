/* The lane of one packed tier. The files that include this are compiled once for each instruction
 * set (SUNDER_BUILD) and lane width (SUNDER_BITS). */
#pragma once

#include <string.h>
#ifdef __AVX2__
#include <immintrin.h>
#endif

#include "search/lanes/tier.h"

#define JOIN_(a, b, c) a##b##c
#define JOIN(a, b, c) JOIN_(a, b, c)
#define IN_THIS_BUILD(name) JOIN(JOIN(sunder_, name, _), SUNDER_BUILD, JOIN(_, SUNDER_BITS, ))

typedef JOIN(int, SUNDER_BITS, _t) number;
typedef JOIN(uint, SUNDER_BITS, _t) unsigned_number;
#define NUMBER_MIN JOIN(INT, SUNDER_BITS, _MIN)
#define NUMBER_MAX JOIN(INT, SUNDER_BITS, _MAX)

typedef number row[SUNDER_LANES];

#define INLINE static inline __attribute__((always_inline))
#define EACH_LANE(lane) _Pragma("omp simd") for (int lane = 0; lane < SUNDER_LANES; lane++)

extern const sunder_named_kernel IN_THIS_BUILD(list_kernels)[], IN_THIS_BUILD(integer_kernels)[],
    IN_THIS_BUILD(bitvector_kernels)[];

sunder_kernel IN_THIS_BUILD(forward_kernel), IN_THIS_BUILD(slice_kernel);

#define NO_FAULTS ((sunder_faults){0, 0})

#define DEFINE_KERNEL(operation, name, call)                                          \
    static sunder_faults name##_kernel(void *restrict out, const sunder_operands *in) \
    {                                                                                 \
        return call;                                                                  \
    }

/* Fills the row `result` from an expression in a, b and c, which are the arguments in one lane. */
#define MAP_LANES(type, result, in, arity, expression)         \
    do {                                                       \
        const type *firsts = (in)->arguments[0];               \
        const type *seconds = (in)->arguments[(arity) / 2];    \
        const type *thirds = (in)->arguments[(arity)-1];       \
        EACH_LANE (l) {                                        \
            __attribute__((unused)) const type a = firsts[l];  \
            __attribute__((unused)) const type b = seconds[l]; \
            __attribute__((unused)) const type c = thirds[l];  \
            ((type *)(result))[l] = (type)(expression);        \
        }                                                      \
    } while (0)

#define LIST_TOTAL(operation, name, ...) {operation, name##_kernel, .scalar = true, .total = true},

/* A flag is a number whose sign says yes. */
INLINE number flag(bool condition)
{
    return (number)-condition;
}

/* A hash's product forgets differences in its factor's top bits, so those are mixed into all.
 * Numbers that fit a narrower tier stay as they are. */
INLINE uint64_t folded(int64_t value)
{
    if (SUNDER_BITS < 64)
        return (uint64_t)value;
    const uint64_t mixed = (((uint64_t)value + 0x80000000) >> 32) * 0xbf58476d1ce4e5b9;
    return (uint64_t)value + (mixed ^ (mixed >> 29));
}

INLINE sunder_mask mask_of(const row flags)
{
#if defined(__AVX512BW__) && SUNDER_BITS == 16
    return _mm512_movepi16_mask(_mm512_loadu_si512(flags));
#elif defined(__AVX512BW__)
    sunder_mask mask = 0;
    for (int first = 0; first < SUNDER_LANES; first += 512 / SUNDER_BITS) {
        const __m512i part = _mm512_loadu_si512(&flags[first]);
        mask |= (sunder_mask)JOIN(_mm512_movepi, SUNDER_BITS, _mask)(part) << first;
    }
    return mask;
#elif defined(__AVX2__) && SUNDER_BITS == 64
    sunder_mask mask = 0;
    for (int first = 0; first < SUNDER_LANES; first += 4)
        mask |= (sunder_mask)_mm256_movemask_pd(_mm256_loadu_pd((const void *)&flags[first]))
                << first;
    return mask;
#elif defined(__AVX2__)
    int8_t signs[SUNDER_LANES];
    EACH_LANE (l)
        signs[l] = (int8_t)(flags[l] >> (SUNDER_BITS - 8));
    return (sunder_mask)_mm256_movemask_epi8(_mm256_loadu_si256((const void *)signs));
#else
    /* The product gathers the low bits of eight bytes in its top byte. */
    uint8_t signs[SUNDER_LANES];
    EACH_LANE (l)
        signs[l] = flags[l] < 0;
    sunder_mask mask = 0;
    for (int first = 0; first < SUNDER_LANES; first += 8) {
        uint64_t bytes = 0;
        for (int i = 0; i < 8; i++)
            bytes |= (uint64_t)signs[first + i] << (8 * i);
        mask |= (sunder_mask)((bytes * 0x0102040810204080) >> 56) << first;
    }
    return mask;
#endif
}
