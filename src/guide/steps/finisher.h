/* Tries to end states with any one or two more statements, 32 states at a time. The first of those
 * reads the state's newest variable, and the second reads the result of the first. */
#pragma once

#include "guide/steps/studio.h"

typedef struct sunder_finisher sunder_finisher;

/* It lasts as long as the studio's examples stay the same. */
sunder_finisher *sunder_finisher_new(sunder_studio *studio);
void sunder_finisher_free(sunder_finisher *finisher);
size_t sunder_finisher_memory(const sunder_finisher *finisher);

/* Borrows the state until it has been tried. */
void sunder_finisher_add(sunder_finisher *finisher, const sunder_state *state);

/* Does a stint of work. Returns false if there is none, or if too few states wait to fill the lanes
 * and this is no time to `flush` them. */
bool sunder_finisher_advance(sunder_finisher *finisher, sunder_studio *studio, bool flush);
