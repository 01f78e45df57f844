/* Results go to standard output, and everything else to standard error. */
#pragma once

#include "cli/command.h"

/* Writes `text` to standard output at once, and empties it. Returns 0, or the failure's errno. */
int sunder_write(sunder_buffer *text);

/* These say why sunder_write failed. The first returns false. */
bool sunder_fail_to_print(sunder_error *error, int failure);
sunder_exit sunder_complain_of_write(int failure);

/* Writes `text` and releases it, or says why it could not. */
sunder_exit sunder_print(sunder_buffer *text);

/* One line on standard error, whatever control characters it quotes. */
SUNDER_PRINTF(1) void sunder_say(const char *format, ...);
void sunder_warn(const char *message);
sunder_exit sunder_complain(const sunder_error *error);
