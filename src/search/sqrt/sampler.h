/* Draws programs x in proportion to sqrt(p(x)), a batch at a time. */
#pragma once

#include "base/random.h"
#include "grammar/prefix.h"
#include "search/search.h"

typedef struct sunder_sampler sunder_sampler;

/* Borrows the grammar and the prefixes, of which there is at least one. `masses` are those of
 * sunder_grammar_sqrt_masses. Holds at most `memory` bytes of programs. */
sunder_sampler *sunder_sampler_new(const sunder_grammar *grammar, const double *masses,
                                   const sunder_prefixes *prefixes, sunder_random random,
                                   size_t memory);
void sunder_sampler_free(sunder_sampler *sampler);

/* log2 of the mass of the programs that complete the prefix. */
double sunder_prefix_sqrt_mass(const sunder_prefix *prefix, const double *masses);

/* Works for a moment on a new batch, and sets `count` to its programs if it is complete, or else
 * to 0. Returns false if memory ran out. */
bool sunder_sampler_draw(sunder_sampler *sampler, uint32_t *count);

/* One program of the complete batch; valid until the next call. */
const uint32_t *sunder_sampler_derivation(sunder_sampler *sampler, uint32_t program,
                                          sunder_cost *cost);
