/* Type inference: Hindley-Milner, without polymorphism for the names that `let` binds. */
#pragma once

#include "lang/parse.h"

/* The type of the term's value when var0, var1, … have the given types. Those may hold variables,
 * as the type of [] does; no two inputs share one. The result may hold variables and functions.
 * NULL if the term is ill typed or uses an input that is not given. */
const sunder_type *sunder_term_infer(sunder_arena *arena, const sunder_term *term,
                                     const sunder_type *const *inputs, uint32_t input_count,
                                     sunder_error *error);

/* The same for a term that was read from `source`: a message quotes it, and has line and column.
 * If `inputs` is NULL their types are inferred too, and the result is a function of them. */
const sunder_type *sunder_listing_infer(sunder_arena *arena, const sunder_listing *source,
                                        const sunder_term *term, const sunder_type *const *inputs,
                                        uint32_t input_count, sunder_error *error);

/* Whether `general` becomes `special` when its variables are replaced. */
bool sunder_type_is_instance(const sunder_type *special, const sunder_type *general);
