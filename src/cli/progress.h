/* A line on the terminal that is rewritten while a task runs. */
#pragma once

#include "task/result.h"
#include "task/task.h"

/* All zeros shows nothing. */
typedef struct sunder_progress {
    int terminal; /* a descriptor of its own, or 0 */
    bool showing;
} sunder_progress;

/* Shows nothing unless standard error leads to a terminal. */
sunder_progress sunder_progress_open(void);
void sunder_progress_close(sunder_progress *progress);

/* `number` counts tasks from 1. */
void sunder_progress_show(sunder_progress *progress, size_t number, const sunder_task *task,
                          const sunder_result *result);

/* Call before printing anything else. */
void sunder_progress_erase(sunder_progress *progress);
