/* Random tasks for a DSL, each with its solution. */
#pragma once

#include "guide/data/sample.h"

#define SUNDER_MAX_STATEMENTS 32

typedef enum sunder_shape {
    SUNDER_SHAPE_TREE, /* drawn from the weighted grammar */
    SUNDER_SHAPE_LINE, /* statements that share variables; for first-order DSLs */
} sunder_shape;

/* What homogenization can flatten. */
typedef enum sunder_salient {
    SUNDER_SALIENT_SIZE,
    SUNDER_SALIENT_DEPTH,
    SUNDER_SALIENT_LIST_LENGTH,
    SUNDER_SALIENT_VALUE_RANGE,
    SUNDER_SALIENT_STRING_LENGTH,
    SUNDER_SALIENT_COUNT,
} sunder_salient;

/* Both ends belong to it. Unless it is `given`, the generator chooses. */
typedef struct sunder_span {
    bool given;
    int64_t least;
    int64_t most;
} sunder_span;

/* All zeros asks for trees, with the default of everything. */
typedef struct sunder_generator_options {
    sunder_shape shape;
    const sunder_type *type; /* of every task; NULL for several that suit the DSL */
    sunder_span size;        /* a tree's nodes, or a line's statements */
    sunder_span examples;    /* in a task */
    sunder_span lengths;     /* of the lists among the inputs */
    sunder_span values;      /* the integers among the inputs */
    bool salients_given;
    uint32_t salients; /* a bit for each sunder_salient to flatten */
} sunder_generator_options;

typedef struct sunder_generator sunder_generator;

/* Whether no primitive takes or gives a function, so that programs can be straight lines. */
bool sunder_dsl_is_first_order(const sunder_dsl *dsl);

/* Borrows the DSL and the options' type. The streams of one seed are unrelated, and each is the
 * same on every run. NULL if the DSL has no programs of the kind asked for. */
sunder_generator *sunder_generator_new(const sunder_dsl *dsl,
                                       const sunder_generator_options *options, uint64_t seed,
                                       uint64_t stream, sunder_error *error);
void sunder_generator_free(sunder_generator *generator);

/* The next task, valid until the next call. NULL if many draws in a row give no good one. */
const sunder_sample *sunder_generator_next(sunder_generator *generator, sunder_error *error);
