/* From the expressions of a completion to plain trees: without wrappers, `let`s or helpers, and
 * with binary calls in the place of longer ones. */
#pragma once

#include "guide/proposals/lexicon.h"
#include "lang/expression.h"

typedef struct sunder_phrase {
    sunder_word word;
    uint32_t count;
    struct sunder_phrase *arguments;
    struct sunder_fit *fits; /* for read.c, to remember how it fits each non-terminal */
} sunder_phrase;

/* Each expression that could be the program becomes an argument of the result. None is deeper than
 * SUNDER_MAX_PROPOSAL_DEPTH, and what the `steps` do not suffice for is left without a word. */
sunder_phrase sunder_expand_completion(const sunder_expression *all, sunder_lexicon *lexicon,
                                       int *steps, sunder_arena *arena);
