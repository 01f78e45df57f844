/* Where solve puts a filled table. It never writes to a file that exists, so no input is harmed by
 * whatever path or link. */
#pragma once

#include "cli/command.h"

typedef enum sunder_destination_kind {
    SUNDER_TO_NOWHERE,
    SUNDER_TO_STANDARD_OUTPUT, /* and then reports go to standard error */
    SUNDER_TO_FILE,
    SUNDER_TO_FOLDER,
} sunder_destination_kind;

typedef struct sunder_destination {
    sunder_destination_kind kind;
    const char *path; /* of the file or the folder */
} sunder_destination;

/* Refuses, before any search, what could not be written. */
bool sunder_destination_choose(sunder_destination *destination, const sunder_invocation *invocation,
                               sunder_error *error);

/* Writes the table that was read from `source`, whole or not at all, and appends to `place` where
 * it went. The destination is a file or a folder. */
bool sunder_destination_save(const sunder_destination *destination, const char *source,
                             const sunder_buffer *table, sunder_buffer *place, sunder_error *error);
