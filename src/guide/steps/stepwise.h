/* The step-wise search: it writes a program one statement at a time, led by a network that reads
 * the values so far. */
#pragma once

#include "search/scout.h"

/* The `context` of its scout, which borrows it. */
typedef struct sunder_stepwise {
    const void *network; /* as `create` of sunder_steps_network made it */
    bool depth_first;    /* in place of the beam */
    bool without_drop;   /* the drop head neither ranks new variables nor frees slots */
} sunder_stepwise;

/* It makes no scout for a problem without examples, or if OpenBLAS cannot be loaded. */
extern const sunder_scout_table sunder_stepwise_scout;
