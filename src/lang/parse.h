/* From S-expressions to terms, in a language's own names. */
#pragma once

#include "lang/expression.h"
#include "lang/term.h"

/* Primitives whose names come before those of the built-in ones. All zeros is none. */
typedef SUNDER_VECTOR(const sunder_primitive *) sunder_vocabulary;

/* A text that holds terms, and how the calls read from it were written, for messages. */
typedef struct sunder_listing {
    const char *text;
    const sunder_vocabulary *vocabulary; /* may be NULL; the terms borrow its primitives */
    const sunder_expression *parameters; /* the names of the inputs; NULL for var0, var1, … */
    size_t parameter_count;
    SUNDER_VECTOR(struct sunder_written_call {
        const sunder_term *term;
        const sunder_expression *form;
    })
    calls; /* release with free(calls.items) */
} sunder_listing;

/* Like sunder_term_named, but looks in the vocabulary first. */
const sunder_term *sunder_vocabulary_term(const sunder_vocabulary *vocabulary, sunder_arena *arena,
                                          const char *name);

/* Whether the word may name a parameter or a definition: it is no constant and no keyword. */
bool sunder_is_name(const sunder_expression *word);

/* One expression of the source. NULL on failure. */
const sunder_term *sunder_term_read(sunder_arena *arena, sunder_listing *source,
                                    const sunder_expression *expression, sunder_error *error);
/* The whole source, as one program. NULL on failure. */
const sunder_term *sunder_program_read(sunder_arena *arena, sunder_listing *source,
                                       sunder_error *error);
