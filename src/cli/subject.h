/* The grammar that the commands without a task work on. */
#pragma once

#include "cli/command.h"

typedef struct sunder_subject {
    const sunder_options *options;
    const char *dsl;
    const sunder_grammar *grammar;
} sunder_subject;

/* Compiles the grammar that `options` describe and hands it to `use`, or says why it cannot. */
sunder_exit sunder_with_subject(const sunder_options *options,
                                sunder_exit (*use)(const sunder_subject *subject));
