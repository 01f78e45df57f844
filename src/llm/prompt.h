/* What an LLM is asked. It holds no held-out test, reference solution or comment of the task. */
#pragma once

#include "task/task.h"

/* Appends the prompt. `dsl` is not used for a task with its own grammar. Fails if the language, or
 * each of the examples, is too long. */
bool sunder_prompt_print(sunder_buffer *out, const sunder_task *task, const sunder_dsl *dsl,
                         sunder_error *error);
