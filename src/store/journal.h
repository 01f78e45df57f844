/* A file of records that only grows, and that one process at a time may hold. */
#pragma once

#include "store/record_file.h"

typedef struct sunder_journal {
    const char *path;
    FILE *stream;
    size_t size; /* of its whole lines */
    bool unsynced;
    double sync_at; /* no sooner */
} sunder_journal;

/* Borrows the path. Creates the file if need be, and locks it. Close it even after a failure. */
bool sunder_journal_open(sunder_journal *journal, const char *path, sunder_error *error);
void sunder_journal_close(sunder_journal *journal);

/* Visits the records that it holds. If all is well with them, cuts off a torn last line. */
bool sunder_journal_replay(sunder_journal *journal, sunder_record_visitor *visit, void *context,
                           sunder_error *error);

/* From here on the lines outlive this process. After a failure none of them is in the file. */
bool sunder_journal_append(sunder_journal *journal, const sunder_buffer *lines,
                           sunder_error *error);

/* From here on they outlive the machine. */
bool sunder_journal_sync(sunder_journal *journal, sunder_error *error);

/* Syncs at once if records are few. If they pour in, it lets up to a second of them gather. */
bool sunder_journal_sync_if_due(sunder_journal *journal, sunder_error *error);
