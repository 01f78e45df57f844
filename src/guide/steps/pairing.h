/* Statistics of how one run of numbers goes with another, place by place. */
#pragma once

#include "guide/steps/outline.h"
#include "learn/vectors.h"

/* The places of all examples lie end to end, in at most so many lanes. */
#define SUNDER_PLACES 64
#define SUNDER_BASIS 4
#define SUNDER_PAIRING_FEATURES 18

/* NaN where there is no number. */
typedef float sunder_places[SUNDER_PLACES + SUNDER_STRETCH] __attribute__((aligned(64)));

/* Orthonormal or zero: a constant, and then what each of the first inputs adds to it. */
typedef struct sunder_basis {
    uint32_t places;
    sunder_places vectors[SUNDER_BASIS];
} sunder_basis;

/* A run of the target, made ready for many pairings. */
typedef struct sunder_partner {
    sunder_places numbers;
    sunder_places centred;  /* without the constant; of length 1, or zeros */
    sunder_places residual; /* the same without the inputs too */
    float spread;           /* the length that `centred` had */
} sunder_partner;

/* Takes `vectors` as they come, the first aside. */
void sunder_basis_orthonormalize(sunder_basis *basis);
/* Fills in all but the `numbers`. */
void sunder_partner_prepare(sunder_partner *partner, const sunder_basis *basis);

void sunder_pairing_describe(const float *numbers, const sunder_partner *partner,
                             const sunder_basis *basis, float *features);

/* How often something holds, from −1 to 1. Always and never stand apart, since they are laws. */
SUNDER_INLINE float sunder_frequency(float count, float total)
{
    const float law = (float)(count >= total) - (float)(count <= 0);
    return total > 0 ? count / total - 0.5F + 0.5F * law : 0;
}

/* Within 0.09 of log2, for a positive number. */
SUNDER_INLINE float sunder_rough_log(float number)
{
    return (float)(int32_t)sunder_bits_of_float(number) * 0x1p-23F - 127;
}
