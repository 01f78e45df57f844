/* Plug-ins from shared objects. */
#pragma once

#include "base/error.h"

/* Runs the file's code, and adds its plug-in to the registry. A second copy of a file changes
 * nothing. Messages name the file. */
bool sunder_plugin_load(const char *path, sunder_error *error);
