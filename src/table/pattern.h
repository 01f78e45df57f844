/* What a cell looks like, apart from its words: "Ada.King@x.org" has the pattern "Aa.Aa@a.a". */
#pragma once

#include "lang/text.h"

/* A hash of the pattern, which goes on from `seed`. */
uint64_t sunder_pattern_of(sunder_string text, uint64_t seed);
