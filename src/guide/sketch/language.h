/* A sketch as a term of a DSL: its names, its literals and its types. */
#pragma once

#include "lang/dsl.h"

/* How many of the sketch's primitives the DSL lacks. A sketch that it cannot read lacks many. */
uint32_t sunder_dsl_lacks(const sunder_dsl *dsl, const char *sketch);

/* Checks that the sketch suits programs of `type`, and adds its literals to the DSL, which must be
 * a copy in `arena`. */
bool sunder_dsl_adopt(sunder_dsl *dsl, const char *sketch, const sunder_type *type,
                      sunder_arena *arena, sunder_error *error);
