/* The states through which a known program passes, and what is right in each. */
#pragma once

#include "guide/steps/lesson.h"

typedef struct sunder_stop {
    sunder_exercise *exercise;
    const sunder_step_move *rights; /* its statements whose arguments are at hand */
    uint32_t right_count;
    const sunder_step_move *taken; /* one of those */
    const sunder_datum *made;
    uint64_t needed; /* a bit for each variable that a statement to come reads */
} sunder_stop;

/* Two arrays side by side. Release their items with free. */
typedef struct sunder_tour {
    SUNDER_VECTOR(sunder_state) states;
    SUNDER_VECTOR(sunder_stop) stops;
} sunder_tour;

/* Takes the statements in a random order, for as long as the slots can hold what they need. */
void sunder_tour_add(sunder_tour *tour, sunder_exercise *exercise, sunder_random *random,
                     sunder_arena *arena);
