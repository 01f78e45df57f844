#pragma once

#include <stdbool.h>

/* From now on SIGINT, SIGTERM and SIGUSR1 only set a flag, and a closed pipe or a file past its
 * size limit is a failed write. Every rank needs this: once one has died of a signal, the launcher
 * kills the rest. */
void sunder_catch_signals(void);

bool sunder_interrupted(void);

/* Whether SIGUSR1 has come since the last call. */
bool sunder_take_checkpoint_request(void);
