/* SMT-LIB terms: literals, operators, macros and let. */
#pragma once

#include "task/sygus/script.h"

/* The most nodes in a term once its macros and lets are expanded. */
#define SUNDER_MAX_EXPANSION 2000

/* Whether it is written as a literal is: a number, a string, true, (- 1), (_ bv1 8) and so on. */
bool sunder_is_literal(const sunder_expression *expression);

sunder_typed_term sunder_literal_term(sunder_arena *arena, const sunder_type *type,
                                      sunder_value value, const char *spelling);

/* `inputs` are the parameters that it can see; NULL for none. */
bool sunder_script_term(sunder_script *script, const sunder_expression *expression,
                        const sunder_sygus_signature *inputs, sunder_typed_term *term);

/* The value of a term without inputs, which lives in `arena`. */
bool sunder_script_value(sunder_script *script, const sunder_expression *expression,
                         const sunder_type *type, sunder_arena *arena, sunder_value *value);

/* Refuses a list that is not an operator and a bearable number of arguments. */
bool sunder_script_check_call(sunder_script *script, const sunder_expression *call);

/* The macro or operator that `call` applies to arguments of these types. `head` gets the type of
 * the result. */
bool sunder_script_operator(sunder_script *script, const sunder_expression *call,
                            const sunder_type *const *types, sunder_typed_term *head);

/* Carries out a define-fun command. */
bool sunder_script_define(sunder_script *script, const sunder_expression *command);
