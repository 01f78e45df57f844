/* Defined primitives on packed lanes: the body as a sequence of kernels, each over a whole row. */
#pragma once

#include "search/lanes/tiers.h"

typedef struct sunder_routine {
    uint32_t bits; /* that the widest of its values may need */
    bool total;
    uint32_t arity;
    uint32_t count;
    uint32_t result; /* a place: the arguments come first, then the steps */
    size_t row_size;
    const struct sunder_step *steps;
} sunder_routine;

/* The lanes that can hold any scalar of a type, or any item of a list. */
static inline uint32_t sunder_type_bits(const sunder_type *type)
{
    if (type->kind == SUNDER_TYPE_BITVECTOR)
        return type->width;
    return type->kind == SUNDER_TYPE_BOOL ? 1 : 64;
}

/* NULL unless the body is short, works on scalars only, and has no branch that could hide a fault.
 * The routine is right only if the tier has its `bits`. */
const sunder_routine *sunder_routine_compile(const sunder_primitive *defined,
                                             const sunder_tier *tier, sunder_arena *arena);

/* Runs the routine of the operands' recipe. */
sunder_kernel sunder_routine_run;
