/* Vectors that together stay within a search's memory. */
#pragma once

#include <stdbool.h>

#include "base/memory.h"

typedef struct sunder_budget {
    size_t left;  /* bytes */
    bool refused; /* some vector could not grow */
} sunder_budget;

/* Like sunder_grow, but changes nothing if the budget or the system lacks the memory. The old and
 * the new items must both fit, since they may have to be copied. */
void *sunder_budget_grow(sunder_budget *budget, void *items, size_t *capacity, size_t needed,
                         size_t size);

/* Whether the vector has, or could be given, room for `extra` more items. */
#define SUNDER_AFFORD(budget, vector, extra)                                                    \
    ((vector)->count + (extra) <= (vector)->capacity ||                                         \
     ((vector)->items = sunder_budget_grow(budget, (vector)->items, &(vector)->capacity,        \
                                           (vector)->count + (extra), sizeof *(vector)->items), \
      (vector)->count + (extra) <= (vector)->capacity))
