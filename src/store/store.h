/* What a run keeps on disk: FILE, with one record for each task that has ended, and
 * FILE.checkpoint, with how far the others have come. See docs/results.md. */
#pragma once

#include "store/checkpoints.h"
#include "store/journal.h"

typedef struct sunder_store {
    sunder_journal journal;
    sunder_ledger ledger; /* of the records that earlier runs left */
    sunder_checkpoints checkpoints;
    char *checkpoint_path;
    cJSON *options;
    size_t earlier;             /* records */
    sunder_error changed_limit; /* one in which they differ from this run; else empty */
} sunder_store;

/* Borrows the path. `options` are as in this run's records. Refuses files that hold anything,
 * unless it is to resume, and then those of other options. NULL on failure. */
sunder_store *sunder_store_open(const char *path, bool resume, const cJSON *options,
                                sunder_error *error);
void sunder_store_free(sunder_store *store);

/* Keeps the record of a task that has ended for good. `task` is NULL if it could not be read. */
bool sunder_store_finish(sunder_store *store, const sunder_task *task, const sunder_buffer *record,
                         sunder_error *error);

/* Remembers a checkpoint, for the next save. */
void sunder_store_note(sunder_store *store, const sunder_task *task, const char *checkpoint);

/* Makes every record and checkpoint durable. */
bool sunder_store_save(sunder_store *store, sunder_error *error);
