/* What the fuzzing harnesses share. Each states what must hold with `assert`. */
#pragma once

#undef NDEBUG
#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "task/json.h"
#include "task/settings.h"

/* Each harness defines this. A NUL follows the `size` bytes, and may be among them. */
void fuzz(const char *text, size_t size);

/* Called by libFuzzer, or by replay.c. */
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

/* Returns `accepted`. A refusal must give its cause. */
static inline bool explained(bool accepted, const sunder_error *error)
{
    assert(accepted || *error->message);
    return accepted;
}

/* The path of a file in memory that holds these bytes until the next call. */
const char *file_of(const char *bytes, size_t size);

/* A small task on lists of integers. */
sunder_task *list_task(void);
sunder_settings usual_settings(void);
/* Of a built-in DSL, for `list_task`; valid until the next call. */
const sunder_grammar *list_grammar(const char *dsl);

/* Goes through all of a task's examples and rules, as sending it to other ranks does. */
void check_task(const sunder_task *task);
void check_grammar(const sunder_grammar *grammar);
