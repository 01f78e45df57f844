/* The names that lambdas bind: which are in sight at a place, and the rules that they add there. */
#pragma once

#include "base/table.h"
#include "grammar/instance.h"

typedef struct sunder_names {
    uint32_t depth; /* of lambdas */
    uint32_t count;
    const uint32_t *types; /* the nearest first */
} sunder_names;

/* Scopes go by number; 0 is the one outside every lambda. */
typedef struct sunder_scopes {
    const sunder_dsl *dsl;
    sunder_instantiator *instantiator;
    sunder_table numbers;
    SUNDER_VECTOR(sunder_names) names;
    sunder_dsl_entry *lambdas[SUNDER_MAX_ARITY + 1]; /* by their number of parameters */
    SUNDER_VECTOR(sunder_dsl_entry *) bound;         /* by how many names lie nearer */
    SUNDER_VECTOR(sunder_instance) found;
    sunder_arena arena;
} sunder_scopes;

void sunder_scopes_init(sunder_scopes *scopes, const sunder_dsl *dsl,
                        sunder_instantiator *instantiator);
void sunder_scopes_release(sunder_scopes *scopes);

/* The bound names of a type and, for a function, a lambda. Valid until the next call. */
sunder_instances sunder_scope_instances(sunder_scopes *scopes, uint32_t scope, uint32_t type);

/* The scope of the body of a lambda of that type. */
uint32_t sunder_scope_inside(sunder_scopes *scopes, uint32_t outer, uint32_t type);
