/* The files that a search reads. */
#pragma once

#include "cli/command.h"
#include "suite/reader.h"

/* Tries --dsl, --weights and --model, so that a bad one is one usage error, not one in each task.
 */
bool sunder_check_sources(const sunder_settings *settings, sunder_error *error);

/* A reader of the operands, which adds the proposals that the options name. NULL on failure,
 * as when the run would write to an operand. */
sunder_reader *sunder_open_tasks(const sunder_invocation *invocation, sunder_error *error);
