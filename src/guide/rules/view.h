/* Any value, seen as a few flat sequences, so that the same questions apply to every type. */
#pragma once

#include "guide/rules/feature.h"
#include "lang/value.h"

typedef struct sunder_sequence {
    int64_t *items;
    size_t length;
} sunder_sequence;

typedef enum sunder_aspect {
    SUNDER_ASPECT_NUMBERS,    /* scalars at any depth, and the runs of digits in text */
    SUNDER_ASPECT_CHARACTERS, /* of all its strings */
    SUNDER_ASPECT_TOKENS,     /* runs of letters, runs of digits, and other characters alone */
    SUNDER_ASPECT_WORDS,      /* what spaces set apart */
    SUNDER_ASPECT_PARTS,      /* a nested list's items; any other value is its own only part */
    SUNDER_ASPECTS,
} sunder_aspect;

typedef struct sunder_view {
    const sunder_type *type; /* for an opaque value, that of its form */
    sunder_value value;
    size_t length; /* of a list or a string; else 1 */
    bool has_text;
    bool is_nested; /* a list of lists or strings */
    sunder_sequence aspects[SUNDER_ASPECTS];
} sunder_view;

/* Lives in the arena. Tokens and words are hashes that ignore case. */
sunder_view sunder_view_of(const sunder_type *type, sunder_value value, sunder_arena *arena);

/* The category of a character, a token or a word, which goes by how it starts: a small letter, a
 * capital, a digit, a space, or which symbol. */
int64_t sunder_text_category(sunder_aspect aspect, int64_t item);

/* Whether `part` occurs in `whole` at `start`, which may lie anywhere. */
bool sunder_sequence_has_at(sunder_sequence whole, sunder_sequence part, size_t start);

/* The same for the types that one model treats alike, in any process. */
sunder_topic sunder_type_topic(const sunder_type *type);
