/* The operations that programs are made of. */
#pragma once

#include <string.h>

#include "lang/value.h"

/* A list that `cons` and `append` have made, with free places on either side. */
typedef struct sunder_growth {
    sunder_value *start;
    sunder_value *end;
    size_t free_before;
    size_t free_after;
} sunder_growth;

/* What one evaluation may spend. A call, each list item read or written, and each word of a closure
 * takes a step, so steps bound both time and memory. */
typedef struct sunder_machine {
    sunder_arena *arena;   /* where results live */
    int64_t steps;         /* left; a program that needs more is undefined */
    uint32_t depth;        /* of the calls under way; 0 between evaluations */
    sunder_growth *growth; /* of the innermost `fold` under way, or NULL */
} sunder_machine;

/* Returns false if there were not that many steps left. */
static inline bool sunder_spend(sunder_machine *machine, size_t steps)
{
    return (machine->steps -= (int64_t)steps) >= 0;
}

typedef struct sunder_primitive sunder_primitive;

/* Returns false where the result is undefined. It may share memory with the arguments. */
typedef bool sunder_semantics(const sunder_primitive *self, sunder_machine *machine,
                              const sunder_value *arguments, sunder_value *result);

/* What sets one instance of an operation on bit-vectors apart from another. */
typedef struct sunder_sizes {
    uint8_t width;      /* of its first argument */
    uint8_t indices[2]; /* as in (_ extract 7 4); for concat, the second argument's width */
} sunder_sizes;

struct sunder_primitive {
    const char *name;
    const char *type;
    sunder_semantics *apply;
    uint32_t arity;
    /* Given exactly (condition, then, else), only the branch taken has to be defined. */
    bool conditional;
    bool commutative; /* it takes two arguments, in either order */
    bool sized;       /* it works on bit-vectors, and so runs only as an instance */
    sunder_sizes sizes;
    /* A derived primitive has one of these two, and a built-in one neither. */
    const sunder_primitive *original;   /* the built-in one that it is an instance of */
    const struct sunder_term *body;     /* its definition, whose inputs are its arguments */
    const struct sunder_import *import; /* what a plug-in says of it; NULL if it is not from one */
};

/* NULL if no primitive, built in or from a plug-in, has that name. */
const sunder_primitive *sunder_primitive_find(const char *name);

/* A built-in primitive that may have been meant by an unknown name, or NULL. */
const sunder_primitive *sunder_primitive_resembling(const char *name);

/* A built-in primitive under another name, type or sizes. Copies the strings. */
const sunder_primitive *sunder_primitive_instance(sunder_arena *arena,
                                                  const sunder_primitive *original,
                                                  const char *name, const char *type,
                                                  sunder_sizes sizes);
/* Copies the strings, and borrows the body. */
const sunder_primitive *sunder_primitive_define(sunder_arena *arena, const char *name,
                                                const char *type, uint32_t arity,
                                                const struct sunder_term *body);

static inline bool sunder_primitive_is_derived(const sunder_primitive *primitive)
{
    return primitive->original || primitive->body;
}

/* The name by which a primitive's kernel and inverse are found; empty for a defined one. */
static inline const char *sunder_primitive_operation(const sunder_primitive *primitive)
{
    if (primitive->body)
        return "";
    return primitive->original ? primitive->original->name : primitive->name;
}

/* Whole tables are searched with this, and the first letter nearly always decides. */
static inline bool sunder_primitive_is(const sunder_primitive *primitive, const char *operation)
{
    const char *own = sunder_primitive_operation(primitive);
    return *own == *operation && strcmp(own, operation) == 0;
}

static inline bool sunder_apply(const sunder_primitive *primitive, sunder_machine *machine,
                                const sunder_value *arguments, sunder_value *result)
{
    return primitive->apply(primitive, machine, arguments, result);
}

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
