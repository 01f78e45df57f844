/* Applies the checks that ride with a grammar to programs, which it reads as strings of letters. */
#pragma once

#include "grammar/grammar.h"

/* A head and its number of arguments. A program is spelled with each node before its children, so
 * that programs are ordered as their spellings are. */
typedef uint32_t sunder_letter;

typedef struct sunder_filter sunder_filter;

/* NULL if the grammar has no checks. Keeps nothing of the grammar. */
sunder_filter *sunder_filter_new(const sunder_grammar *grammar);
void sunder_filter_free(sunder_filter *filter);

/* By rule. */
const sunder_letter *sunder_filter_letters(const sunder_filter *filter);

/* Whether no forbidden or disordered match starts at the root of this subtree. */
bool sunder_filter_admits_node(const sunder_filter *filter, const sunder_letter *node);
/* Whether a whole program contains all that it must. */
bool sunder_filter_is_content(const sunder_filter *filter, const sunder_letter *program);

/* Both, for every node of a program. */
bool sunder_filter_admits(sunder_filter *filter, const uint32_t *derivation);
