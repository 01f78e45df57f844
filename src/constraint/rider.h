/* The constraints that a grammar's rules do not express. They ride along with it, as bytes. */
#pragma once

#include "grammar/grammar.h"
#include "lang/dsl.h"

typedef struct sunder_rider {
    sunder_constraints checks;     /* that every answer must pass */
    sunder_constraints identities; /* that a search may use to save work */
    const sunder_label *order;     /* of the DSL's entries; only where there are checks */
    uint32_t order_count;
    sunder_arena arena;
} sunder_rider;

/* Gives a grammar those constraints, if there are any. */
void sunder_rider_attach(sunder_grammar *grammar, const sunder_dsl *dsl,
                         const sunder_constraints *constraints);

/* All zeros if the grammar has none. */
sunder_rider sunder_rider_of(const sunder_grammar *grammar);
void sunder_rider_release(sunder_rider *rider);

/* Whether the rules derive programs that the constraints rule out. */
bool sunder_grammar_has_checks(const sunder_grammar *grammar);
