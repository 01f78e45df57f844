/* From a DSL with constraints to a grammar that honours them. */
#pragma once

#include "grammar/compile.h"

/* How a search deals with programs that do what another does. */
typedef enum sunder_pruning {
    SUNDER_PRUNE_NOTHING,
    SUNDER_PRUNE_BY_SHAPE, /* as the DSL's marks and redundancies say */
    SUNDER_PRUNE_BY_VALUE, /* by equivalence, which the DSL's identities speed up */
} sunder_pruning;

/* Like sunder_grammar_compile, but `pruning` decides bounds.no_repetition and .every_typing. What
 * no grammar can express becomes its rider. A search must not prune by value if that has checks. */
sunder_grammar *sunder_grammar_constrained(const sunder_dsl *dsl, const sunder_type *type,
                                           sunder_bounds bounds, sunder_pruning pruning,
                                           const sunder_weights *weights, sunder_error *error);
