/* Which tasks to generate. */
#pragma once

#include "lang/dsl.h"

/* The most nodes in a tree, and statements in a line. */
#define SUNDER_MAX_GENERATED_SIZE 32
#define SUNDER_MAX_GENERATED_INPUTS 8
#define SUNDER_MAX_GENERATED_EXAMPLES 32
#define SUNDER_MAX_GENERATED_LENGTH 1000
#define SUNDER_MAX_GENERATED_VALUE 1000000000000

typedef enum sunder_program_shape {
    SUNDER_SHAPE_TREE, /* drawn from the weighted grammar */
    SUNDER_SHAPE_LINE, /* statements that share variables; for first-order DSLs */
} sunder_program_shape;

/* Both ends belong to it. Unless it is `given`, the generator chooses. */
typedef struct sunder_span {
    bool given;
    int64_t least;
    int64_t most;
} sunder_span;

/* All zeros asks for trees, with the default of everything. */
typedef struct sunder_generator_options {
    sunder_program_shape shape;
    const sunder_type *type; /* of every task; NULL for several that suit the DSL */
    sunder_span size;        /* a tree's nodes, or a line's statements */
    sunder_span examples;    /* in a task */
    sunder_span lengths;     /* of the inputs that are lists */
    sunder_span values;      /* the integers among the inputs */
    uint32_t salients;       /* a bit for each sunder_salient to flatten */
    bool salients_given;     /* even as none, which a model's notes record */
    bool wants_statements;   /* of trees too */
} sunder_generator_options;

/* Whether no primitive takes a function, so that programs can be straight lines. */
bool sunder_dsl_is_first_order(const sunder_dsl *dsl);

bool sunder_generator_options_check(const sunder_dsl *dsl, const sunder_generator_options *options,
                                    sunder_error *error);
