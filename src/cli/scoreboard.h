/* How a run of many tasks went: its last line and its exit code. */
#pragma once

#include "cli/command.h"

typedef struct sunder_scoreboard {
    double started_at;
    size_t reported; /* with those that could not be read, or were refused */
    size_t solved;
    size_t earlier_unsolved; /* in the run that this one resumes */
} sunder_scoreboard;

/* Sums up on standard error, unless there was one task or the options forbid it. */
sunder_exit sunder_scoreboard_conclude(const sunder_scoreboard *scoreboard,
                                       const sunder_options *options);
