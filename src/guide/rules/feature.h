/* Features: facts under hashed names. A network adds up one learned row for each in a bag. */
#pragma once

#include <stdbool.h>
#include <string.h>

#include "base/memory.h"
#include "base/random.h"

/* A hashed path of words and numbers, such as "output", "sign", 2. */
typedef uint64_t sunder_topic;

static inline sunder_topic sunder_topic_with(sunder_topic above, uint64_t number)
{
    return sunder_scramble(above * 0x9e3779b97f4a7c15 + number + 1);
}

/* The compiler folds the loop if the name is a literal. */
static inline sunder_topic sunder_topic_named(sunder_topic above, const char *name)
{
    uint64_t hash = 0;
    const size_t length = strlen(name);
#pragma GCC unroll 32
    for (size_t i = 0; i < length; i++)
        hash = (hash ^ (unsigned char)name[i]) * 0x100000001b3;
    return sunder_topic_with(above, hash);
}

#define SUNDER_FULL_WEIGHT UINT8_MAX

typedef struct sunder_feature {
    uint16_t name;
    uint8_t weight;
    bool ends_bag;
} sunder_feature;

/* Bags, one after another. None is empty. */
typedef SUNDER_VECTOR(sunder_feature) sunder_features;

static inline void sunder_features_add(sunder_features *features, sunder_topic topic,
                                       uint8_t weight)
{
    SUNDER_PUSH(features, (sunder_feature){(uint16_t)topic, weight, false});
}

static inline void sunder_features_end_bag(sunder_features *features, sunder_topic last)
{
    SUNDER_PUSH(features, (sunder_feature){(uint16_t)last, SUNDER_FULL_WEIGHT, true});
}

/* Small numbers stand for themselves, and others for their sign and order of magnitude. */
static inline uint64_t sunder_rough(int64_t number)
{
    const uint64_t size = number < 0 ? -(uint64_t)number : (uint64_t)number;
    const uint64_t rough = size <= 8 ? size : 5 + SUNDER_MIN(64U - __builtin_clzll(size), 10);
    return number < 0 ? -rough : rough;
}
