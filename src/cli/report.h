/* A task's result, for people to read. */
#pragma once

#include "task/result.h"
#include "task/task.h"

/* Appends a line for the status, and one for each program. */
void sunder_print_result(sunder_buffer *out, const sunder_task *task, const sunder_result *result);
