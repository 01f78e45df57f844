/* Recognising a rule that chooses between two of its arguments by a third. */
#pragma once

#include "grammar/grammar.h"

typedef struct sunder_conditional {
    uint32_t rule;
    uint32_t test; /* this and the next two are positions */
    uint32_t yes;
    uint32_t no;
    /* Where a macro hides the choice: the condition, whose inputs are the rule's arguments. NULL
     * where the test is the condition itself. */
    const sunder_term *condition;
} sunder_conditional;

bool sunder_conditional_of(const sunder_grammar *grammar, uint32_t rule, sunder_conditional *found);

/* The first conditional rule of a non-terminal. */
bool sunder_conditional_find(const sunder_grammar *grammar, uint32_t nonterminal,
                             sunder_conditional *found);
