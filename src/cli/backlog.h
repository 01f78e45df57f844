/* The tasks of a suite, less those that an earlier run has recorded. */
#pragma once

#include "store/ledger.h"
#include "suite/reader.h"

typedef struct sunder_backlog {
    sunder_reader *reader; /* borrowed */
    sunder_ledger *ledger; /* NULL if nothing is recorded */
    size_t recorded;       /* tasks passed over, less those that cannot be read */
    /* Tasks whose content has a record under another name. They have been renamed, unless a task
     * of that name is still to come. */
    SUNDER_VECTOR(sunder_task *) doubtful;
    size_t settled;
    bool read_all;
} sunder_backlog;

void sunder_backlog_release(sunder_backlog *backlog);

/* As sunder_reader_next. */
bool sunder_backlog_next(sunder_backlog *backlog, sunder_reading *reading);
