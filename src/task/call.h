/* One program on one set of inputs, from text to text, by the plain interpreter. */
#pragma once

#include "base/buffer.h"
#include "lang/dsl.h"

typedef struct sunder_call_text {
    const char *program;
    const char *const *inputs; /* JSON values */
    size_t input_count;
    const sunder_dsl *dsl; /* whose names come before the built-in ones; or NULL */
    int64_t max_steps;     /* 0 for the most that there may be */
} sunder_call_text;

typedef enum sunder_call_status {
    SUNDER_CALL_RETURNED,
    SUNDER_CALL_UNDEFINED,
    SUNDER_CALL_REFUSED,
} sunder_call_status;

/* Appends the value as JSON or, if there is none, says why in `error`. */
sunder_call_status sunder_call_evaluate(const sunder_call_text *call, sunder_buffer *value,
                                        sunder_error *error);
