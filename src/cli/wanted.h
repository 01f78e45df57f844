/* The options that say which tasks to generate. */
#pragma once

#include "cli/command.h"

/* Keeps the type in `arena`. */
bool sunder_read_wanted_tasks(const sunder_invocation *invocation, sunder_generator_options *wanted,
                              sunder_arena *arena, sunder_error *error);
