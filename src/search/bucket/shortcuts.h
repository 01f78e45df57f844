/* Pairs of a rule and an argument's rule that need not be tried together, because one of the DSL's
 * identities gives the same values from the same non-terminal at no higher level. */
#pragma once

#include "search/bucket/levels.h"

/* Where the replacement of a pair lies. */
typedef enum sunder_saving {
    SUNDER_SAVES_NOTHING,
    /* The bank keeps just one of the programs that tie, so this holds only for a streamed child. */
    SUNDER_SAVES_A_TIE,
    SUNDER_SAVES_A_LEVEL,
} sunder_saving;

/* All zeros has no pairs. */
typedef struct sunder_shortcuts {
    /* By parent and position: NULL, or a saving for each rule of that argument. */
    uint8_t *(*savings)[SUNDER_MAX_ARITY];
    const sunder_grammar *grammar;
    sunder_arena arena;
} sunder_shortcuts;

sunder_shortcuts sunder_shortcuts_of(const sunder_levels *levels);
void sunder_shortcuts_release(sunder_shortcuts *shortcuts);

static inline bool sunder_may_save(const sunder_shortcuts *shortcuts, uint32_t parent,
                                   uint32_t position)
{
    return shortcuts->savings && shortcuts->savings[parent][position];
}

static inline sunder_saving sunder_saving_of(const sunder_shortcuts *shortcuts, uint32_t parent,
                                             uint32_t position, uint32_t child)
{
    if (!sunder_may_save(shortcuts, parent, position))
        return SUNDER_SAVES_NOTHING;
    const sunder_grammar *grammar = shortcuts->grammar;
    const uint32_t argument = grammar->rules[parent].arguments[position];
    return shortcuts->savings[parent][position][child - grammar->nonterminals[argument].first_rule];
}
