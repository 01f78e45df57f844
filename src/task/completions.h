/* The proposals that come with a task, as an LLM wrote them: a JSON array of strings. */
#pragma once

#include "base/json_document.h"
#include "task/task.h"

#define SUNDER_MAX_COMPLETIONS 10000
#define SUNDER_MAX_COMPLETION_SIZE (256 << 10)

bool sunder_completions_read(const char *path, sunder_arena *arena, sunder_completions *completions,
                             sunder_error *error);

/* These add to a task that has its identity, and change that to match. */
bool sunder_task_add_completions(sunder_task *task, sunder_completions more, sunder_error *error);
bool sunder_task_parse_completions(sunder_task *task, const sunder_document *document,
                                   const cJSON *list, sunder_error *error);
bool sunder_task_read_completions(sunder_task *task, const char *path, sunder_error *error);

void sunder_completions_pack(sunder_buffer *out, sunder_completions completions);
sunder_completions sunder_completions_unpack(sunder_cursor *in, sunder_arena *arena);
