/* A scout that runs the problem's own method on a guided grammar, or on its core. */
#pragma once

#include "search/scout.h"

/* Does for sunder_scout_table.create, and takes over `guided`. */
void *sunder_guided_scout_new(sunder_guided guided, const sunder_mission *mission);
/* A sunder_scout_table.create, whose context is a sunder_core. */
void *sunder_core_scout_new(void *core, const sunder_mission *mission);
uint64_t sunder_guided_scout_advance(void *state, uint64_t *programs, uint64_t limit);
void sunder_guided_scout_free(void *state);
