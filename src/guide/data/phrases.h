/* Strings such as tables hold: names, dates, addresses, paths, codes. */
#pragma once

#include "lang/draw.h"

/* What the strings of one column have in common: text in which % and a letter is a field. */
const wchar_t *sunder_phrase_pattern(sunder_random *random, sunder_arena *arena);

/* A string of `draw->pattern`. */
const sunder_string *sunder_phrase_draw(const sunder_draw *draw);

/* What a program might look for in such a text, or add to one. It may be part of `text`. */
sunder_string sunder_phrase_constant(sunder_random *random, sunder_string text);
