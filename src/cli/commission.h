/* The tasks that `propose` asks about, and the files that keep the answers. */
#pragma once

#include "base/table.h"
#include "cli/command.h"
#include "task/task.h"

typedef struct sunder_commission {
    sunder_task *task;
    cJSON *completions;  /* an array of strings; NULL if the task has proposals of its own */
    const char *path;    /* of the file that keeps them */
    const char *opening; /* in a file of tasks: its line, up to the closing brace */
} sunder_commission;

typedef struct sunder_commissions {
    SUNDER_VECTOR(sunder_commission) all;
    size_t unreadable;
    bool as_tasks;     /* one JSON Lines file holds them all, each with its `proposals` */
    sunder_table ours; /* the paths that may be replaced */
    sunder_arena arena;
} sunder_commissions;

/* Reads every task, and what --resume goes on from, so that trouble with a file shows before
 * anything is paid for. Release them even after a failure. */
bool sunder_commissions_read(sunder_commissions *commissions, const sunder_invocation *invocation,
                             sunder_error *error);
void sunder_commissions_release(sunder_commissions *commissions);

/* Writes the file that keeps `one`. What cannot be written goes to standard output. */
bool sunder_commissions_save(sunder_commissions *commissions, const sunder_commission *one,
                             sunder_error *error);
