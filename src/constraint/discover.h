/* Finds a DSL's small redundancies by running terms on generated inputs. */
#pragma once

#include "lang/dsl.h"

/* Appends them as a (redundant ...) directive. It looks at a primitive with one other, or a
 * constant, among its arguments, and only at integers, booleans and lists. */
void sunder_discover_redundancies(const sunder_dsl *dsl, uint64_t seed, sunder_buffer *out);
