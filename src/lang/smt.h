/* The operators of SMT-LIB, by the names that SyGuS files give them. docs/sygus-operators.md lists
 * them. */
#pragma once

#include "lang/primitive.h"

/* The operator on arguments of these types: a primitive of arity `count`, whose name is `name`, or
 * `(_ name 7 4)` if there are indices. NULL if the operator is unknown, unsupported or ill typed;
 * the message names it, and the caller adds the place. */
const sunder_primitive *sunder_smt_operator(sunder_arena *arena, const char *name,
                                            const uint32_t *indices, uint32_t index_count,
                                            const sunder_type *const *argument_types,
                                            uint32_t count, const sunder_type **result_type,
                                            sunder_error *error);
