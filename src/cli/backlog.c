#include "cli/backlog.h"

#include <stdlib.h>

#include "task/record.h"

void sunder_backlog_release(sunder_backlog *backlog)
{
    while (backlog->settled < backlog->doubtful.count)
        sunder_task_free(backlog->doubtful.items[backlog->settled++]);
    free(backlog->doubtful.items);
}

/* Frees the task if it returns true. */
static bool pass_over(sunder_backlog *backlog, sunder_task *task, const char *identity,
                      const char *name)
{
    if (!sunder_ledger_claim(backlog->ledger, identity, name))
        return false;
    backlog->recorded++;
    sunder_task_free(task);
    return true;
}

/* Takes over the task if it returns true. */
static bool hold_back(sunder_backlog *backlog, const sunder_reading *reading)
{
    sunder_task *task = reading->task;
    if (!task)
        return sunder_ledger_claim(backlog->ledger, reading->name, reading->name);
    const sunder_identity identity = sunder_identity_of(task);
    if (!sunder_ledger_knows(backlog->ledger, identity.text))
        return false;
    if (!pass_over(backlog, task, identity.text, task->name))
        SUNDER_PUSH(&backlog->doubtful, task);
    return true;
}

bool sunder_backlog_next(sunder_backlog *backlog, sunder_reading *reading)
{
    while (!backlog->read_all && sunder_reader_next(backlog->reader, reading))
        if (!backlog->ledger || !hold_back(backlog, reading))
            return true;
    backlog->read_all = true;

    while (backlog->settled < backlog->doubtful.count) {
        sunder_task *task = backlog->doubtful.items[backlog->settled++];
        if (!pass_over(backlog, task, sunder_identity_of(task).text, NULL)) {
            *reading = (sunder_reading){.task = task, .name = task->name};
            return true;
        }
    }
    return false;
}
