/* Every program of a grammar, or of some prefixes, once and cheapest first. */
#pragma once

#include "grammar/prefix.h"
#include "search/search.h"

typedef struct sunder_enumerator sunder_enumerator;

/* Borrows the grammar and the prefixes, which are NULL for all of it. Holds at most `memory`
 * bytes of programs. */
sunder_enumerator *sunder_enumerator_new(const sunder_grammar *grammar,
                                         const sunder_prefixes *prefixes, size_t memory);
void sunder_enumerator_free(sunder_enumerator *enumerator);

/* Moves to the next program and gives its cost. Returns RUNNING if there is one, or else, for
 * good, EXHAUSTED or OUT_OF_MEMORY. */
sunder_search_state sunder_enumerator_next(sunder_enumerator *enumerator, sunder_cost *cost);

/* Whether it passes the grammar's checks. Few that fail come up at all. */
bool sunder_enumerator_admits(sunder_enumerator *enumerator);

/* The current program; valid until the next call. */
const uint32_t *sunder_enumerator_derivation(sunder_enumerator *enumerator);
