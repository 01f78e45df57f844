/* Living with a low `ulimit`. */
#pragma once

/* Returns what `work` does. It gets the usual stack, whatever `ulimit -s` says, since the limits on
 * nesting count on that. If it aborts for want of memory, the process says so and exits. */
int sunder_run_despite_scarcity(int (*work)(int count, char **words), int count, char **words);
