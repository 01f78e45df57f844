/* Tasks and values from JSON text. Integers are read exactly, over the whole 64-bit range. */
#pragma once

#include "base/json_document.h"
#include "task/task.h"

#define SUNDER_MAX_INPUTS 16
#define SUNDER_MAX_EXAMPLES 100000 /* and as many tests */
#define SUNDER_MAX_LIST_DEPTH 16   /* of lists within lists */

/* Reads a text that holds one task, which is called `name` unless it names itself. NULL on failure,
 * with the line and column in `error`. If `json` is not NULL, it gets the object, for the keys
 * that a task does not have; on success the caller releases it with cJSON_Delete. Its `valueint`
 * fields hold places, not numbers. */
sunder_task *sunder_task_parse(const char *text, const char *name, cJSON **json,
                               sunder_error *error);

/* The same from a parsed document. */
sunder_task *sunder_document_task(const sunder_document *document, const char *name,
                                  sunder_error *error);

/* Reads a text that holds one value. Where no item shows the type of a list's items, as in [], it
 * is the variable t0. */
bool sunder_value_parse(sunder_arena *arena, const char *text, sunder_value *value,
                        const sunder_type **type, sunder_error *error);
