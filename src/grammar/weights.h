/* Where a grammar's probabilities come from. */
#pragma once

#include "base/error.h"
#include "grammar/grammar.h"
#include "lang/dsl.h"

typedef struct sunder_weights sunder_weights;

/* `source` is "uniform", "random" (drawn from `seed`) or a file. NULL on failure. */
sunder_weights *sunder_weights_load(const char *source, uint64_t seed, sunder_error *error);
/* From the text of a file; `name` is for messages. NULL on failure. */
sunder_weights *sunder_weights_parse(const char *name, const char *text, sunder_error *error);
void sunder_weights_free(sunder_weights *weights);

/* Fails if the weights name a primitive or an argument that the DSL does not have. */
bool sunder_weights_check(const sunder_weights *weights, const sunder_dsl *dsl,
                          sunder_error *error);

/* Whether this argument of `parent` has weights of its own. */
bool sunder_weights_depend_on(const sunder_weights *weights, const char *parent, uint32_t position);

/* The cost of `name` there, relative to its siblings; infinite if it is ruled out. `parent` may be
 * NULL. */
sunder_cost sunder_weights_cost(const sunder_weights *weights, const char *parent,
                                uint32_t position, const char *name);

/* Turns those costs into probabilities, once it is known which rules remain. */
void sunder_weights_finish(const sunder_weights *weights, sunder_grammar *grammar);
