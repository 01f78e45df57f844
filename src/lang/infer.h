/* Type inference: Hindley-Milner, without polymorphism for the names that `let` binds. */
#pragma once

#include "lang/term.h"

/* The type of the term's value when var0, var1, … have the given types. Those may hold variables,
 * as the type of [] does; no two inputs share one. The result may hold variables and functions.
 * NULL if the term is ill typed or uses an input that is not given. */
const sunder_type *sunder_term_infer(sunder_arena *arena, const sunder_term *term,
                                     const sunder_type *const *inputs, uint32_t input_count,
                                     sunder_error *error);
