/* How many programs complete a prefix below each cost, without listing them.
 *
 * Costs are rounded to a grid of steps that begins at the cheapest program. Then the counts of a
 * rule or a prefix are a convolution of the counts of its non-terminals. */
#pragma once

#include "grammar/prefix.h"

typedef struct sunder_tally sunder_tally;

/* What becomes of a cost that falls between two steps. */
typedef enum sunder_rounding {
    SUNDER_ROUND_NEAREST, /* keeps ties together */
    SUNDER_ROUND_BOTH,    /* counts in part at each: blurs ties, but favours no rule */
} sunder_rounding;

/* Counts until the grammar holds `goal` programs or has no more, in at most `steps` steps (fewer
 * for a large grammar). Borrows the grammar. Release with sunder_tally_free. */
sunder_tally *sunder_tally_new(const sunder_grammar *grammar, uint32_t steps,
                               sunder_rounding rounding, double goal);
void sunder_tally_free(sunder_tally *tally);

/* The first step by which the grammar holds `programs`, or else the last one counted. */
uint32_t sunder_tally_step(const sunder_tally *tally, double programs);
double sunder_tally_total(const sunder_tally *tally, uint32_t step);
sunder_cost sunder_tally_cost(const sunder_tally *tally, uint32_t step);

/* counts[i] = the programs up to steps[i] that complete the prefix. The steps rise. */
void sunder_tally_prefix(sunder_tally *tally, const sunder_prefix *prefix, const uint32_t *steps,
                         uint32_t count, double *counts);
