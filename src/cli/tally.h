/* How a run of many tasks went: its last line and its exit code. */
#pragma once

#include "cli/command.h"

typedef struct sunder_tally {
    double started_at;
    size_t reported; /* with those that could not be read, or were refused */
    size_t solved;
    size_t earlier_unsolved; /* in the run that this one resumes */
} sunder_tally;

/* Sums up on standard error, unless there was one task or the options forbid it. */
sunder_exit sunder_tally_conclude(const sunder_tally *tally, const sunder_options *options);
