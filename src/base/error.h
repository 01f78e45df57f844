/* Filling in errors. The functions that return bool return false, for `return sunder_fail(…)`. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "sunder/error.h"

#define SUNDER_PRINTF(format_index) __attribute__((format(printf, format_index, format_index + 1)))

SUNDER_PRINTF(2) bool sunder_fail(sunder_error *error, const char *format, ...);

/* Takes the line and column from `place`, which points into `text`. */
SUNDER_PRINTF(4)
bool sunder_fail_at(sunder_error *error, const char *text, const char *place, const char *format,
                    ...);

/* Rewrites the message as "source:line:column: message", without the parts that are unknown,
 * and clears the line and column. */
bool sunder_fail_in(sunder_error *error, const char *source);
