/* Where a grammar's probabilities come from. */
#pragma once

#include "base/error.h"
#include "grammar/grammar.h"

typedef struct sunder_weights sunder_weights;

/* `source` is "uniform", "random" (drawn from `seed`) or a file. NULL on failure. */
sunder_weights *sunder_weights_load(const char *source, uint64_t seed, sunder_error *error);
void sunder_weights_free(sunder_weights *weights);
