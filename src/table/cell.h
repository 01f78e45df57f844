/* Between the text of a cell and the string that a program sees or gives. */
#pragma once

#include "lang/text.h"

/* Composes accents, and drops the apostrophe that sunder_cell_write puts before a formula. */
const sunder_string *sunder_cell_read(sunder_arena *arena, const char *text);

/* Whether a text would be read as something else without quotes. */
bool sunder_cell_needs_quotes(const char *text, char delimiter);

/* Appends a cell, in quotes if it needs them or `quoted` is set. What a spreadsheet would take for
 * a formula gets an apostrophe before it. */
void sunder_cell_write(sunder_buffer *out, const char *text, char delimiter, bool quoted);
