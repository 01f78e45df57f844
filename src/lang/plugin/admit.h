/* Checking what a plug-in declares, for the registry. */
#pragma once

#include "lang/plugin/registry.h"

bool sunder_admit_name(const sunder_plugin *plugin, sunder_error *error);
/* Fills in `loaded`, which must be in the registry. */
bool sunder_admit_contents(sunder_loaded_plugin *loaded, const sunder_plugin *plugin,
                           sunder_error *error);
