/* Reading back the records that a run wrote. */
#pragma once

#include <stdio.h>

#include "task/record.h"

/* Borrows the record, which has a `task`, a known `status` and `options`. The caller puts the file
 * and line before a message. */
typedef bool sunder_record_visitor(void *context, const cJSON *record, int line,
                                   sunder_error *error);

typedef struct sunder_record_file {
    FILE *stream;
    const char *name; /* for messages */
    /* Set by reading: */
    size_t intact;     /* bytes, less a torn last line */
    bool torn;         /* a crash cut the last line short; it is not visited */
    bool unterminated; /* the intact part lacks its last newline */
} sunder_record_file;

/* Visits every record. Fails on a line that is none, or is of a later format. */
bool sunder_record_file_read(sunder_record_file *file, sunder_record_visitor *visit, void *context,
                             sunder_error *error);

/* NULL unless the text is one JSON value. Integers that a double would round are kept as raw text.
 */
cJSON *sunder_record_parse(const char *text, size_t length);

/* Its task's identity. A task that could not be read has none, so its name stands in. */
const char *sunder_record_key(const cJSON *record);

/* Fails with "--name was A, not B" on the first option in which the two differ, passing over those
 * that only one has, and those in `ignored`, which ends with NULL. */
bool sunder_options_agree(const cJSON *was, const cJSON *is, const char *const *ignored,
                          sunder_error *error);
