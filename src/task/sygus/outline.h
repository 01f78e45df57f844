/* A grammar as a file writes it, with chain rules and whole weights, and its plain form. */
#pragma once

#include "grammar/builder.h"

#define SUNDER_MAX_OUTLINE_NONTERMINALS 2000
/* As written, and also once chain rules are replaced by what they lead to. */
#define SUNDER_MAX_OUTLINE_RULES 100000

typedef struct sunder_sygus_rule {
    const sunder_term *head; /* equal heads are one pointer; NULL in a chain to arguments[0] */
    uint32_t arity;
    uint32_t weight;
    uint32_t arguments[SUNDER_MAX_ARITY];
} sunder_sygus_rule;

typedef SUNDER_VECTOR(sunder_sygus_rule) sunder_sygus_rules;

typedef struct sunder_sygus_choice {
    const sunder_type *type;
    sunder_sygus_rules productions;
} sunder_sygus_choice;

/* Its items are the non-terminals. All zeros is an empty one. */
typedef SUNDER_VECTOR(sunder_sygus_choice) sunder_sygus_outline;

void sunder_sygus_outline_release(sunder_sygus_outline *outline);

/* Replaces each chain rule by the rules that it leads to. False if they are too many. */
bool sunder_sygus_outline_unchain(sunder_sygus_outline *outline);

/* These two take an outline without chain rules. */

/* Whether each non-terminal derives a program. Release with free. */
bool *sunder_sygus_outline_productive(const sunder_sygus_outline *outline);

/* Non-terminals with the same rules become one, and of equal rules the lightest stays. A rule costs
 * its weight times the fewest whole bits that keep each non-terminal's probabilities within 1. */
sunder_grammar *sunder_sygus_outline_grammar(const sunder_sygus_outline *outline, uint32_t start,
                                             const sunder_type *type);
