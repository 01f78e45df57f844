/* What statements can be made of: the rules of a grammar, without their contexts. */
#pragma once

#include "grammar/grammar.h"

/* Inputs and constants beyond this many are left out. */
#define SUNDER_MOST_GIVENS 56

/* A primitive at one type. Types are numbers within the toolkit. */
typedef struct sunder_action {
    const sunder_rule *rule; /* one of those that apply it */
    uint32_t arity;
    uint32_t result;
    uint32_t parameters[SUNDER_MAX_ARITY];
} sunder_action;

/* An input or a constant. */
typedef struct sunder_given {
    const sunder_term *term;
    uint32_t type;
} sunder_given;

typedef struct sunder_toolkit {
    SUNDER_VECTOR(const sunder_type *) types; /* the first is the output's */
    SUNDER_VECTOR(sunder_action) actions;
    SUNDER_VECTOR(sunder_given) givens; /* the inputs come first */
} sunder_toolkit;

/* Borrows from the grammar. Rules that take or give a function are left out. */
sunder_toolkit sunder_toolkit_of(const sunder_grammar *grammar);
void sunder_toolkit_release(sunder_toolkit *toolkit);

/* The count of the types, if it is none of them. */
uint32_t sunder_toolkit_type(const sunder_toolkit *toolkit, const sunder_type *type);

/* Whether two leaves, which need not be of one grammar, are the same input or constant. */
bool sunder_given_equal(const sunder_given *a, const sunder_given *b);

static inline const sunder_primitive *sunder_action_primitive(const sunder_action *action)
{
    return action->rule->head->primitive;
}
