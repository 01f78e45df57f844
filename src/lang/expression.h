/* S-expressions: the syntax of programs and DSL files. A semicolon starts a comment. */
#pragma once

#include "base/arena.h"
#include "base/buffer.h"

/* How deep parentheses may nest. */
#define SUNDER_MAX_NESTING 1000

typedef struct sunder_expression {
    const char *place; /* where it starts in the text, for sunder_fail_at */
    const char *atom;  /* NULL for a list; a quoted one keeps its quotes */
    const struct sunder_expression *items;
    size_t count;
} sunder_expression;

/* Reads all the expressions of a text as the items of one list. */
bool sunder_expression_read(sunder_arena *arena, const char *text, sunder_expression *all,
                            sunder_error *error);

/* Whether it is a list that starts with that atom. */
bool sunder_expression_starts_with(const sunder_expression *expression, const char *atom);

/* On one line, with single spaces. */
void sunder_expression_print(sunder_buffer *out, const sunder_expression *expression);
const char *sunder_expression_text(sunder_arena *arena, const sunder_expression *expression);
