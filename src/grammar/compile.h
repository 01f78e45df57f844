/* From a DSL, a type, bounds and weights to a grammar. */
#pragma once

#include "grammar/grammar.h"
#include "grammar/weights.h"
#include "lang/dsl.h"

/* A leaf has depth 1 and size 1. All zeros means no bounds. */
typedef struct sunder_bounds {
    uint32_t depth;
    uint32_t size;
    uint32_t variable_depth; /* no input stands nearer the root, which is at 0 */
    /* Type variables stand for data types with at most this many nodes (list(int) has 2), and for
     * the parts of the program's own type. 0 takes the DSL's. */
    uint32_t type_size;
    bool no_repetition; /* honour the DSL's marks */
    bool every_typing;  /* a term comes once for each way to type it, from fewer non-terminals */
} sunder_bounds;

/* Whether a rule may stand that far below the root. */
static inline bool sunder_depth_admits(const sunder_bounds *bounds, uint32_t depth,
                                       const sunder_term *head, uint32_t arity)
{
    if (head->kind == SUNDER_TERM_INPUT)
        return depth >= bounds->variable_depth;
    return arity == 0 || depth + 1 != bounds->depth;
}

/* The depth of its arguments, which stays put once it makes no difference. */
static inline uint32_t sunder_depth_below(const sunder_bounds *bounds, uint32_t depth)
{
    return depth + (bounds->depth || depth < bounds->variable_depth);
}

/* Non-terminals are told apart by parent and position only as far as the weights or bounds need
 * it. The probabilities of each one's rules sum to 1. Returns NULL if the grammar would pass the
 * size limit or the weights do not suit the DSL. */
sunder_grammar *sunder_grammar_compile(const sunder_dsl *dsl, const sunder_type *type,
                                       const sunder_bounds *bounds, const sunder_weights *weights,
                                       sunder_error *error);
