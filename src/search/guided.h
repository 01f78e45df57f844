/* A scout that runs the problem's own method on a guided grammar. */
#pragma once

#include "search/scout.h"

/* Does for sunder_scout_table.create, and takes over `guided`. */
void *sunder_guided_scout_new(sunder_guided guided, const sunder_mission *mission);
uint64_t sunder_guided_scout_advance(void *state, uint64_t *programs, uint64_t limit);
void sunder_guided_scout_free(void *state);
