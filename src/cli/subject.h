/* The grammar that the commands without examples work on. */
#pragma once

#include "cli/command.h"

typedef struct sunder_subject {
    const sunder_options *options;
    const char *dsl;
    const sunder_grammar *grammar;
} sunder_subject;

/* Makes the grammar that the options describe, or that of a SyGuS file, and hands it to `use`; or
 * says why it cannot. */
sunder_exit sunder_with_subject(const sunder_invocation *invocation,
                                sunder_exit (*use)(const sunder_subject *subject));
