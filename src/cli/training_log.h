/* What `train` tells of its progress and its outcome. */
#pragma once

#include "cli/command.h"
#include "guide/train/course.h"

/* Set the first two fields; the rest start as zeros. */
typedef struct sunder_training_log {
    const sunder_invocation *invocation;
    double started_at;
    sunder_training_report latest[SUNDER_NETWORK_COUNT];
    size_t count; /* of the networks that this run has begun */
} sunder_training_log;

void sunder_training_log_add(sunder_training_log *log, const sunder_training_report *report);
sunder_exit sunder_training_log_conclude(const sunder_training_log *log, bool finished,
                                         uint32_t ranks);
