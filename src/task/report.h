/* A task's result, for people to read. */
#pragma once

#include "task/result.h"
#include "task/task.h"

/* Appends a line for the status, and one for each program. */
void sunder_print_result(sunder_buffer *out, const sunder_task *task, const sunder_result *result);

/* Appends a count to three figures, such as "17" or "35.2 M". */
void sunder_print_count(sunder_buffer *out, double count);

/* Appends UTF-8 text with '?' for each control character, which a terminal would obey. */
void sunder_print_inert(sunder_buffer *out, const char *text);
