/* The operations that programs are made of. */
#pragma once

#include "lang/value.h"

/* What one evaluation may spend. A call, each list item read or written, and each word of a closure
 * takes a step, so steps bound both time and memory. */
typedef struct sunder_machine {
    sunder_arena *arena; /* where results live */
    int64_t steps;       /* left; a program that needs more is undefined */
    uint32_t depth;      /* of the calls under way; 0 between evaluations */
} sunder_machine;

/* Returns false if there were not that many steps left. */
static inline bool sunder_spend(sunder_machine *machine, size_t steps)
{
    return (machine->steps -= (int64_t)steps) >= 0;
}

/* Returns false where the result is undefined. It may share memory with the arguments. */
typedef bool sunder_semantics(sunder_machine *machine, const sunder_value *arguments,
                              sunder_value *result);

typedef struct sunder_primitive {
    const char *name;
    const char *type;
    sunder_semantics *apply;
    uint32_t arity;
    /* Given exactly (condition, then, else), only the branch taken has to be defined. */
    bool conditional;
    bool commutative; /* it takes two arguments, in either order */
} sunder_primitive;

/* NULL if no built-in primitive has that name. */
const sunder_primitive *sunder_primitive_find(const char *name);

/* A function value: a primitive or a lambda, and the arguments that it has so far. */
typedef struct sunder_closure {
    const sunder_primitive *primitive; /* NULL for a lambda */
    const struct sunder_term *lambda;
    const struct sunder_scope *scope; /* what the lambda's body can see */
    uint32_t count;
    sunder_value arguments[];
} sunder_closure;

/* The closure of `primitive` on fewer arguments than it takes. */
sunder_value sunder_partial(sunder_arena *arena, const sunder_primitive *primitive,
                            const sunder_value *arguments, uint32_t count);
