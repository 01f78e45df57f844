/* A scout that edits proposals at random, and keeps the edits that bring their outputs nearer. */
#pragma once

#include "guide/proposals/weigh.h"
#include "task/completions.h"

/* Does for sunder_scout_table.create. */
void *sunder_repair_new(sunder_completions completions, sunder_weighing weighing,
                        const sunder_mission *mission);
uint64_t sunder_repair_advance(void *state, uint64_t *programs, uint64_t limit);
void sunder_repair_free(void *state);
