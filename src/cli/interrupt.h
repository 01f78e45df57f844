#pragma once

#include <stdbool.h>

/* From now on SIGINT and SIGTERM only set a flag, and a closed pipe is a failed write. Every rank
 * needs this: once one has died of a signal, the launcher kills the rest. */
void sunder_catch_signals(void);

bool sunder_interrupted(void);
