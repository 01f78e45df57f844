/* Strings such as tables hold: names, dates, addresses, paths, codes. */
#pragma once

#include "lang/draw.h"

/* What the strings of one column have in common. */
typedef struct sunder_phrasing sunder_phrasing;

const sunder_phrasing *sunder_phrasing_new(sunder_random *random, sunder_arena *arena);

/* A string of the phrasing in `draw->pattern`. */
const sunder_string *sunder_phrase_draw(const sunder_draw *draw);

/* What a program might look for in such a text, or add to one. It may be part of `text`. */
sunder_string sunder_phrase_constant(sunder_random *random, sunder_string text);
