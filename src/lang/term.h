/* Programs as trees. Terms never change once made, and may share subterms. */
#pragma once

#include "lang/primitive.h"

typedef enum sunder_term_kind {
    SUNDER_TERM_LITERAL,
    SUNDER_TERM_INPUT,     /* var0, var1, … */
    SUNDER_TERM_BOUND,     /* a name bound by a lambda or a let */
    SUNDER_TERM_PRIMITIVE, /* by itself: a constant such as `empty`, or a function value */
    SUNDER_TERM_APPLY,     /* children: the function, then its arguments */
    SUNDER_TERM_LAMBDA,    /* children: the body */
    SUNDER_TERM_LET,       /* children: the bound terms, then the body */
} sunder_term_kind;

typedef struct sunder_term {
    sunder_term_kind kind;
    uint32_t count; /* of children */
    const struct sunder_term *const *children;
    union {
        struct {
            const sunder_type *type;
            sunder_value value;
        } literal;
        uint32_t index;      /* input: which one; bound: how many names lie nearer (de Bruijn) */
        uint32_t parameters; /* lambda */
        const sunder_primitive *primitive;
    };
    const char *spelling; /* of a literal or an input, where a task has its own; else NULL */
} sunder_term;

#define SUNDER_SIZED_MESSAGE "'%s' works on bit-vectors, which only SyGuS files can use"

/* A primitive or a literal by its name. NULL if it is neither, or if the primitive is `sized`. */
const sunder_term *sunder_term_named(sunder_arena *arena, const char *name);

/* Reads an S-expression over the built-in primitives. NULL on failure. */
const sunder_term *sunder_term_parse(sunder_arena *arena, const char *text, sunder_error *error);
/* What this prints parses back. */
void sunder_term_print(sunder_buffer *out, const sunder_term *term);
/* For a part of a program that can see so many bound names. */
void sunder_subterm_print(sunder_buffer *out, const sunder_term *term, uint32_t bound);
/* Just "lambda (x0 x1)". */
void sunder_parameters_print(sunder_buffer *out, const sunder_term *lambda, uint32_t bound);
/* Copies its derived primitives too. */
const sunder_term *sunder_term_copy(sunder_arena *arena, const sunder_term *term);

void sunder_term_pack(sunder_buffer *out, const sunder_term *term);
const sunder_term *sunder_term_unpack(sunder_cursor *in, sunder_arena *arena);
