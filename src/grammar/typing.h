/* A deterministic automaton that finds all the types of a term, from the leaves up. A term's *kind*
 * is the set of those types: `empty` and (cdr empty) are of one kind, and `var0` is of another. */
#pragma once

#include "grammar/grammar.h"
#include "grammar/sets.h"

#define SUNDER_ILL_TYPED UINT32_MAX

/* A rule, with types in place of non-terminals. */
typedef struct sunder_signature {
    uint32_t symbol; /* its head and arity; also the state before any argument */
    uint32_t arity;
    uint32_t result;
    uint32_t arguments[SUNDER_MAX_ARITY];
} sunder_signature;

/* A symbol, and the kinds of its first few arguments. */
typedef struct sunder_typing_state {
    sunder_set signatures;        /* those that still fit, in rising order */
    uint32_t position;            /* of the next argument */
    uint32_t kind;                /* of the term, if no argument is left */
    SUNDER_VECTOR(uint32_t) next; /* if one is: by its kind, a state or SUNDER_ILL_TYPED */
} sunder_typing_state;

typedef struct sunder_typing {
    uint32_t *signature_of; /* by rule */
    SUNDER_VECTOR(sunder_signature) signatures;
    bool is_overloaded; /* two signatures share a symbol and a result */
    SUNDER_VECTOR(sunder_typing_state) states;
    sunder_sets state_keys;
    sunder_sets kinds;
} sunder_typing;

/* Has no states until it is completed. */
sunder_typing sunder_typing_of(const sunder_grammar *grammar);
/* False if the automaton would be too large. */
bool sunder_typing_complete(sunder_typing *typing, sunder_error *error);
void sunder_typing_release(sunder_typing *typing);
