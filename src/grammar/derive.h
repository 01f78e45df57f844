/* From the text of a program back to its rules. */
#pragma once

#include "grammar/grammar.h"
#include "lang/expression.h"

/* Appends the cheapest derivation that prints as `program`. False if the grammar has none. */
bool sunder_grammar_derive(const sunder_grammar *grammar, const sunder_expression *program,
                           sunder_derivation *derivation);

/* The term that a text spells in the grammar's own words; it shares its leaves with the grammar.
 * NULL on failure. */
const sunder_term *sunder_grammar_parse_term(const sunder_grammar *grammar, const char *text,
                                             sunder_arena *arena, sunder_error *error);
