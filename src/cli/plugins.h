/* --plugin, which is the only way in which the command comes to load one. */
#pragma once

#include "cli/command.h"

/* Collective. Fails on every rank unless all could load theirs, and have the same. */
bool sunder_load_plugins(const sunder_invocation *invocation, sunder_world *world,
                         sunder_error *error);
