/* Finds the S-expressions in a completion, among prose and code fences. No text is an error. */
#pragma once

#include "guide/proposals/lexicon.h"
#include "lang/expression.h"

/* The lists that could be a program, and each atom that has a block of the text to itself, as the
 * items of one list. The lexicon tells operators from prose, where a call lacks its parentheses. */
sunder_expression sunder_scan_completion(const char *text, sunder_lexicon *lexicon,
                                         sunder_arena *arena);
