/* A language: the primitives and constants that programs may use. */
#pragma once

#include "lang/constraint.h"
#include "lang/parse.h"

/* What weights call a lambda, and any name that one binds. */
#define SUNDER_LAMBDA_NAME "lambda"
#define SUNDER_BOUND_NAME "bound"

typedef struct sunder_dsl_entry {
    const char *name;        /* as it prints */
    const sunder_term *term; /* a primitive or a literal */
    const sunder_type *type; /* may hold variables */
    bool no_repetition;      /* applying it directly to itself is redundant */
    bool leaf_arguments;     /* its arguments after the first are constants or inputs */
    bool outermost;          /* it stands only at the root, or under others like it */
    bool omitted;            /* from the search; never so among a DSL's `entries` */
    double weight;           /* relative to the others'; above 0 */
} sunder_dsl_entry;

typedef struct sunder_dsl {
    const char *name;
    const sunder_dsl_entry *entries;
    uint32_t count;
    bool embedded;                       /* and not a text that was given an embedded one's name */
    SUNDER_VECTOR(const char *) omitted; /* names that mining must not bring back */
    sunder_vocabulary vocabulary;        /* its primitives, with those that the search leaves out */
    sunder_constraints constraints;
    /* The defaults for sunder_bounds. */
    uint32_t depth;
    uint32_t size;
    uint32_t variable_depth;
    uint32_t type_size;
    double input_weight;
    uint32_t lambda_depth; /* how deep lambdas may nest; 0 for none */
    double lambda_weight;
    double bound_weight; /* of each name that a lambda binds */
    /* How many constants to take from a task's examples, and what the heaviest may weigh. */
    uint32_t mined_strings;
    uint32_t mined_integers;
    double mined_weight;
    sunder_arena arena;
} sunder_dsl;

/* The entry for a primitive or a literal, of weight 1. Borrows the term. */
sunder_dsl_entry sunder_dsl_entry_of(sunder_arena *arena, const sunder_term *term);

/* Both return NULL on failure. Release with sunder_dsl_free. This one opens no file. */
sunder_dsl *sunder_dsl_parse(const char *name, const char *text, sunder_error *error);
/* A DSL that is embedded in the library or, failing that, the file of that name. */
sunder_dsl *sunder_dsl_load(const char *name_or_path, sunder_error *error);
bool sunder_dsl_is_embedded(const char *name);
void sunder_dsl_free(sunder_dsl *dsl);

/* Reads a program, whose names are the DSL's (it may be NULL) or else built in. The term borrows
 * the DSL's primitives. NULL on failure. */
const sunder_term *sunder_dsl_program(const sunder_dsl *dsl, const char *text, sunder_arena *arena,
                                      sunder_error *error);

/* The name of the embedded DSL that suits programs of this type. */
const char *sunder_dsl_default(const sunder_type *type);
