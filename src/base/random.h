/* SplitMix64: the same numbers from a seed on every machine. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct sunder_random {
    uint64_t state;
} sunder_random;

/* A bijection in which every bit of the result depends on every bit of `word`. */
static inline uint64_t sunder_scramble(uint64_t word)
{
    word = (word ^ (word >> 30)) * 0xbf58476d1ce4e5b9;
    word = (word ^ (word >> 27)) * 0x94d049bb133111eb;
    return word ^ (word >> 31);
}

/* One seed gives many unrelated streams. */
static inline sunder_random sunder_random_stream(uint64_t seed, uint64_t stream)
{
    return (sunder_random){sunder_scramble(sunder_scramble(seed + 1) + stream)};
}

static inline uint64_t sunder_random_word(sunder_random *random)
{
    return sunder_scramble(random->state += 0x9e3779b97f4a7c15);
}

/* In [0, bound). */
static inline uint64_t sunder_random_below(sunder_random *random, uint64_t bound)
{
    return (uint64_t)(((__uint128_t)sunder_random_word(random) * bound) >> 64);
}

/* In [least, most], which is not the whole range of the type. */
static inline int64_t sunder_random_between(sunder_random *random, int64_t least, int64_t most)
{
    const uint64_t count = (uint64_t)most - (uint64_t)least + 1;
    return (int64_t)((uint64_t)least + sunder_random_below(random, count));
}

/* True so many times in a hundred. */
static inline bool sunder_random_percent(sunder_random *random, uint64_t percent)
{
    return sunder_random_below(random, 100) < percent;
}

/* One of the items of an array. */
#define SUNDER_RANDOM_ITEM(random, array) \
    ((array)[sunder_random_below(random, sizeof(array) / sizeof *(array))])

/* In (0, 1). */
static inline double sunder_random_fraction(sunder_random *random)
{
    return ((double)(sunder_random_word(random) >> 12) + 0.5) * 0x1p-52;
}

/* An index, as likely as its weight. `totals` holds the running sums of one or more weights. */
static inline uint32_t sunder_random_index(sunder_random *random, const double *totals,
                                           uint32_t count)
{
    const double point = sunder_random_fraction(random) * totals[count - 1];
    uint32_t first = 0;
    for (; count > 1; count -= count / 2)
        first += (totals[first + count / 2 - 1] < point) * (count / 2);
    return first;
}
