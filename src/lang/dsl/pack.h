/* A DSL as bytes, for ranks that cannot count on seeing its files. */
#pragma once

#include "lang/dsl.h"

void sunder_dsl_pack(sunder_buffer *out, const sunder_dsl *dsl);
/* It is for searching and generating: it lacks the vocabulary by which programs are read. */
sunder_dsl *sunder_dsl_unpack(sunder_cursor *in);
