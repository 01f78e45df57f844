/* The heads of a grammar's rules, by every name that a proposal might give them. */
#pragma once

#include "base/table.h"
#include "grammar/grammar.h"

/* Numbers the heads that print alike. */
typedef uint32_t sunder_word;
#define SUNDER_NO_WORD UINT32_MAX

typedef struct sunder_lexicon {
    sunder_word *words; /* by rule */
    sunder_table names; /* numbers `meanings`; a word is the number of its plain name */
    SUNDER_VECTOR(sunder_word) meanings;
    uint32_t *arities; /* by word: the most arguments that a rule gives it */
    sunder_buffer key;
    sunder_arena arena;
} sunder_lexicon;

sunder_lexicon sunder_lexicon_of(const sunder_grammar *grammar);
void sunder_lexicon_release(sunder_lexicon *lexicon);

/* An operator, a constant or an input, however it is spelled. */
sunder_word sunder_lexicon_find(sunder_lexicon *lexicon, const char *name);
/* An input by its index, a lambda by how many parameters it has, or one of those by how many lie
 * further out. */
sunder_word sunder_lexicon_numbered(sunder_lexicon *lexicon, sunder_term_kind kind,
                                    uint32_t number);
