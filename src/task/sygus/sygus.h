/* Tasks from SyGuS files, of version 1 or 2. docs/sygus.md says what they may hold. */
#pragma once

#include "lang/expression.h"
#include "task/task.h"

#define SUNDER_MAX_SYGUS_SIZE (16 << 20)

/* Whether a text starts as SyGuS does and JSON does not. */
bool sunder_looks_like_sygus(const char *text);

/* Whether a text is within that limit and the allowance; see sunder_can_afford for a NULL one. */
bool sunder_sygus_fits(const char *text, size_t length, sunder_error *error);

/* Reads a task that has its own grammar. NULL on failure, with the line and column in `error`. */
sunder_task *sunder_sygus_parse(const char *text, const char *name, sunder_error *error);
/* The same, but where the grammar allows any constant it also gets the literals within `hints`. */
sunder_task *sunder_sygus_parse_hinted(const char *text, const char *name, sunder_expression hints,
                                       sunder_error *error);
