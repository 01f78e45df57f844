/* What the name of an SMT-LIB operator stands for, before its arguments are known. */
#pragma once

#include <stdint.h>

/* How an operator takes more arguments than its operation does. */
typedef enum sunder_smt_form {
    SUNDER_SMT_FIXED,    /* it does not */
    SUNDER_SMT_LEFT,     /* (f (f a b) c) */
    SUNDER_SMT_LIST,     /* the same, and (f a) is a */
    SUNDER_SMT_RIGHT,    /* (f a (f b c)) */
    SUNDER_SMT_CHAIN,    /* (and (f a b) (f b c)) */
    SUNDER_SMT_PAIRWISE, /* (and (f a b) (f a c) (f b c)) */
} sunder_smt_form;

typedef struct sunder_smt_name {
    const char *name;
    sunder_smt_form form;
    uint32_t index_count;
    const char *operation; /* the built-in one, if its name differs */
    const char *type;      /* if it differs from the operation's; t0 is any type */
} sunder_smt_name;

/* The meanings of a name, one at a time: the first after `previous`, which starts as NULL. Returns
 * NULL when there are no more. */
const sunder_smt_name *sunder_smt_next_meaning(const char *name, const sunder_smt_name *previous);

/* For a name from a theory that is left out, what that theory is about. Otherwise NULL. */
const char *sunder_smt_unsupported_theory(const char *name);
