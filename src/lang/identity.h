/* What a model remembers of the DSL that it was trained for. */
#pragma once

#include "lang/dsl.h"

typedef struct sunder_dsl_hash {
    char text[17];
} sunder_dsl_hash;

/* A hash of its primitives and constants: their names, types and definitions, in any order.
 * Weights, bounds and constraints are left out, as a model still suits a DSL in which only they
 * differ. */
sunder_dsl_hash sunder_dsl_identity(const sunder_dsl *dsl);
