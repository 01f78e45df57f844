#include "guide/steps/pairing.h"

#include <math.h>
#include <stdbool.h>

enum {
    /* Orders and ties are read from each place and the next few. */
    NEIGHBOURS = 4
};

/* What is left of a vector below this part of its square is rounding. */
static const float NEGLIGIBLE = 1e-5F;

SUNDER_INLINE float known(float number)
{
    return isnan(number) ? 0 : number;
}

static float dot(const float *a, const float *b)
{
    return sunder_floats_dot(a, b, SUNDER_PLACES);
}

/* What `numbers` has beyond the first `count` vectors, scaled to length 1. Returns its length. */
static float project_out(float *out, const float *numbers, const sunder_basis *basis, int count)
{
    for (int i = 0; i < SUNDER_PLACES; i++)
        out[i] = known(numbers[i]);
    const float whole = dot(out, out);
    for (int b = 0; b < count; b++) {
        const float part = dot(out, basis->vectors[b]);
        for (int i = 0; i < SUNDER_PLACES; i++)
            out[i] -= part * basis->vectors[b][i];
    }
    const float left = dot(out, out);
    const float scale = left > NEGLIGIBLE * whole ? 1 / sqrtf(left) : 0;
    for (int i = 0; i < SUNDER_PLACES; i++)
        out[i] *= scale;
    return left * scale;
}

void sunder_basis_orthonormalize(sunder_basis *basis)
{
    for (uint32_t i = 0; i < SUNDER_PLACES; i++)
        basis->vectors[0][i] = i < basis->places ? 1 : 0;
    for (int b = 0; b < SUNDER_BASIS; b++)
        project_out(basis->vectors[b], basis->vectors[b], basis, b);
}

void sunder_partner_prepare(sunder_partner *partner, const sunder_basis *basis)
{
    partner->spread = project_out(partner->centred, partner->numbers, basis, 1);
    project_out(partner->residual, partner->numbers, basis, SUNDER_BASIS);
}

/* Four counts of at most 255 share a word, so that one sum across the lanes does for all. */
SUNDER_INLINE uint32_t tally(bool a, bool b, bool c, bool d)
{
    return (a ? 1U : 0) | (b ? 1U << 8 : 0) | (c ? 1U << 16 : 0) | (d ? 1U << 24 : 0);
}

SUNDER_INLINE float tallied(uint32_t tallies, int index)
{
    return (float)((tallies >> (8 * index)) & 255);
}

SUNDER_INLINE bool is_whole(float number)
{
    return number == rintf(number);
}

SUNDER_INLINE void compare(const float *xs, const float *ys, int lanes, float *features)
{
    uint32_t orders = 0;
    uint32_t likenesses = 0;
    uint32_t rest = 0;
#pragma omp simd reduction(+ : orders, likenesses, rest)
    for (int i = 0; i < lanes; i++) {
        const float x = xs[i];
        const float y = ys[i];
        const bool both_zero = fabsf(x) + fabsf(y) == 0;
        orders += tally(x == y, x == -y, x <= y, x >= y);
        likenesses += tally(fabsf(x) <= fabsf(y), both_zero | (is_whole(y / x) & (x != 0)),
                            x * y > 0, x * y < 0);
        rest += tally(is_whole((x - y) / 2), both_zero, x == 0, !isnan(x));
    }
    const float total = tallied(rest, 3);
    for (int i = 0; i < 4; i++) {
        features[i] = sunder_frequency(tallied(orders, i), total);
        features[4 + i] = sunder_frequency(tallied(likenesses, i), total);
    }
    features[8] = sunder_frequency(tallied(rest, 0), total);
    features[9] = sunder_frequency(tallied(rest, 1), tallied(rest, 2));
}

/* Whether the two rise together, and whether either is a function of the other. */
SUNDER_INLINE void compare_neighbours(const float *xs, const float *ys, int lanes, float *features)
{
    uint32_t trends = 0;
    uint32_t ties = 0;
#pragma omp simd reduction(+ : trends, ties)
    for (int i = 0; i < lanes; i++)
#pragma GCC unroll 4
        for (int gap = 1; gap <= NEIGHBOURS; gap++) {
            const float dx = xs[i + gap] - xs[i];
            const float dy = ys[i + gap] - ys[i];
            trends += tally(dx * dy > 0, dx * dy < 0, false, false);
            ties += tally(dx == 0, dy == 0, fabsf(dx) + fabsf(dy) == 0, false);
        }
    const float moves = tallied(trends, 0) + tallied(trends, 1);
    features[0] = sunder_frequency(tallied(trends, 0), moves);
    features[1] = sunder_frequency(tallied(ties, 2), tallied(ties, 0));
    features[2] = sunder_frequency(tallied(ties, 2), tallied(ties, 1));
}

/* Grows with each bit of the variance that a correlation explains. */
SUNDER_INLINE float strength(float correlation)
{
    return -0.25F * sunder_rough_log(fabsf(1 - correlation * correlation) + 1e-3F);
}

SUNDER_INLINE void regress(const float *xs, const sunder_partner *partner,
                           const sunder_basis *basis, int lanes, float *features)
{
    float square = 0;
    float centred = 0;
    float residual = 0;
    float mean = 0;
    float first = 0;
    float second = 0;
    float third = 0;
#pragma omp simd reduction(+ : square, centred, residual, mean, first, second, third)
    for (int i = 0; i < lanes; i++) {
        const float x = known(xs[i]);
        square += x * x;
        centred += x * partner->centred[i];
        residual += x * partner->residual[i];
        mean += x * basis->vectors[0][i];
        first += x * basis->vectors[1][i];
        second += x * basis->vectors[2][i];
        third += x * basis->vectors[3][i];
    }
    const float varying = square - mean * mean;
    const float novel = varying - first * first - second * second - third * third;
    const float spread = varying > NEGLIGIBLE * square ? sqrtf(varying) : 0;
    features[0] = spread > 0 ? centred / spread : 0;
    features[1] = strength(features[0]);
    features[2] = novel > NEGLIGIBLE * square ? residual / sqrtf(novel) : 0;
    features[3] = strength(features[2]);
    features[4] = 0.25F * sunder_rough_log((partner->spread + 1) / (spread + 1));
}

SUNDER_VECTORISED static void describe_pair(const float *numbers, const sunder_partner *partner,
                                            const sunder_basis *basis, float *features)
{
    const int lanes = (int)(basis->places + SUNDER_STRETCH - 1) / SUNDER_STRETCH * SUNDER_STRETCH;
    compare(numbers, partner->numbers, lanes, features);
    compare_neighbours(numbers, partner->numbers, lanes, features + 10);
    regress(numbers, partner, basis, lanes, features + 13);
}

void sunder_pairing_describe(const float *numbers, const sunder_partner *partner,
                             const sunder_basis *basis, float *features)
{
    describe_pair(numbers, partner, basis, features);
}
