/* What is left of a term under a lambda on one example, once all that needs no bound name has been
 * computed. Two that are built alike are the same function, so nothing is guessed about them. */
#pragma once

#include "grammar/grammar.h"

struct sunder_residual;

/* The operand that a residual always equals, or SUNDER_NO_OPERAND. */
typedef int sunder_identity(const struct sunder_residual *residual);
#define SUNDER_NO_OPERAND (-1)

/* What the residuals of one rule share. */
typedef struct sunder_form {
    sunder_term_kind kind; /* a bound name, a primitive or a lambda */
    uint32_t arity;
    uint32_t names; /* a bound name's index, or a lambda's parameters */
    bool plain;     /* it gives a primitive all of its one or two arguments */
    const sunder_primitive *primitive;
    sunder_identity *identity;                  /* or NULL */
    const sunder_type *types[SUNDER_MAX_ARITY]; /* of its operands */
} sunder_form;

typedef struct sunder_residual {
    const sunder_form *form;
    uint32_t reach;    /* it uses none but so many of the nearest names */
    uint8_t open;      /* a bit for each operand that is a residual itself */
    uint8_t undefined; /* and for each that has no value, which only a guard allows */
    sunder_value operands[];
} sunder_residual;

static inline const sunder_residual *sunder_residual_in(sunder_value value)
{
    return (const sunder_residual *)value.closure;
}

static inline sunder_value sunder_residual_value(const sunder_residual *residual)
{
    return (sunder_value){.closure = (const sunder_closure *)residual};
}

const sunder_form *sunder_form_make(const sunder_grammar *grammar, const sunder_rule *rule,
                                    sunder_arena *arena);

/* A lambda as a function value. The names that it reaches lie before `names_end`. */
sunder_value sunder_residual_close(const sunder_residual *lambda, const sunder_value *names_end,
                                   sunder_arena *arena);

/* These copy or compare the words that are held, and nothing that those point to. A closure may be
 * of any kind, but must reach no name. */
const sunder_residual *sunder_residual_copy(const sunder_residual *residual, sunder_arena *arena);
sunder_value sunder_closure_copy(const sunder_closure *closure, sunder_arena *arena);
bool sunder_residual_same(const sunder_residual *a, const sunder_residual *b);
bool sunder_closure_same(const sunder_closure *a, const sunder_closure *b);

/* Functions among its operands are told apart by where they lie. */
uint64_t sunder_residual_hash(const sunder_residual *residual, uint64_t seed);
