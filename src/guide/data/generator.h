/* Random tasks for a DSL, each with its solution. */
#pragma once

#include "guide/data/homogenizer.h"
#include "guide/data/options.h"

typedef struct sunder_generator sunder_generator;

/* Borrows the DSL and the options' type. The streams of one seed are unrelated, and each is the
 * same on every run. NULL if the DSL has no programs of the kind asked for. */
sunder_generator *sunder_generator_new(const sunder_dsl *dsl,
                                       const sunder_generator_options *options, uint64_t seed,
                                       uint64_t stream, sunder_error *error);
void sunder_generator_free(sunder_generator *generator);

/* The next task, valid until the next call. NULL if many draws give no first one, or if the
 * grammar of a type cannot be made. */
const sunder_sample *sunder_generator_next(sunder_generator *generator, sunder_error *error);

/* It has the histograms of the tasks so far. */
const sunder_homogenizer *sunder_generator_homogenizer(const sunder_generator *generator);
