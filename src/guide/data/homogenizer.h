/* Homogenization (Shin et al., 2019): turning away tasks so that some measures of the rest are
 * spread evenly. */
#pragma once

#include "base/random.h"
#include "guide/data/sample.h"

typedef enum sunder_salient {
    SUNDER_SALIENT_SIZE, /* a tree's nodes, or a line's statements */
    SUNDER_SALIENT_DEPTH,
    SUNDER_SALIENT_LIST_LENGTH,   /* the mean, over the inputs */
    SUNDER_SALIENT_VALUE_RANGE,   /* how far from 0 the inputs' integers reach */
    SUNDER_SALIENT_STRING_LENGTH, /* the mean, over the inputs */
    SUNDER_SALIENT_COUNT,
} sunder_salient;

extern const char *const sunder_salient_names[SUNDER_SALIENT_COUNT];

#define SUNDER_SALIENT_BINS 33

/* A task without lists has no list length, and so on: it is then in no bin. */
typedef struct sunder_histogram {
    uint64_t drawn[SUNDER_SALIENT_BINS];
    uint64_t kept[SUNDER_SALIENT_BINS];
} sunder_histogram;

/* The least value in a bin. */
uint64_t sunder_salient_bin_start(sunder_salient salient, uint32_t bin);

/* All zeros, but for `salients`, is a new one. */
typedef struct sunder_homogenizer {
    uint32_t salients; /* a bit for each to flatten */
    sunder_histogram histograms[SUNDER_SALIENT_COUNT];
    /* The variables are flattened in turn, each among the tasks that those before it let by. */
    uint64_t met[SUNDER_SALIENT_COUNT][SUNDER_SALIENT_BINS];
} sunder_homogenizer;

/* Counts the task, and says whether to keep it. */
bool sunder_homogenizer_keeps(sunder_homogenizer *homogenizer, const sunder_sample *sample,
                              sunder_random *random);
