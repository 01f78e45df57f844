/* The choice of a rule, as features: those of its context, and those of each candidate's symbol. */
#pragma once

#include "guide/rules/evidence.h"

/* Where a term stands: at the root, at some argument of some head, or anywhere below the root. */
#define SUNDER_SLOT_ROOT ((sunder_topic)1)
#define SUNDER_SLOT_ANY ((sunder_topic)2)

/* Tells heads apart by name, and literals by value. */
sunder_topic sunder_head_topic(const sunder_evidence *evidence, const sunder_term *head);

/* The slot of an argument of a rule that stands in `above`. Only a lambda's depends on that. */
sunder_topic sunder_slot_below(sunder_topic above, const sunder_rule *rule, sunder_topic head,
                               uint32_t position);

/* All that the network is told of a non-terminal in a slot. It has no padding. */
typedef struct sunder_context {
    sunder_topic slot;
    uint32_t is_in_lambda;
    uint32_t has_leaves_only; /* false where the slot tells more */
} sunder_context;

sunder_context sunder_context_of(const sunder_grammar *grammar, uint32_t nonterminal,
                                 sunder_topic slot);
/* Appends one bag. */
void sunder_context_describe(sunder_context context, sunder_features *features);

/* A *symbol* is a head with the types that it takes and gives. Bounds and constraints may spread
 * one over several rules of a non-terminal, but leave it the same. `types` has the topic of each
 * non-terminal's type. */
sunder_topic sunder_symbol_topic(const sunder_topic *types, uint32_t owner, const sunder_rule *rule,
                                 sunder_topic head);
/* Appends one bag. */
void sunder_symbol_describe(const sunder_evidence *evidence, const sunder_grammar *grammar,
                            uint32_t owner, const sunder_rule *rule, sunder_topic symbol,
                            sunder_features *features);

/* Release with free. */
sunder_topic *sunder_type_topics(const sunder_grammar *grammar);
