/* Quick tests that rule out most lanes of an operation before any string or list is built, when
 * only one result is of interest. */
#pragma once

#include "search/lanes/tier.h"

typedef struct sunder_named_screen {
    const char *operation;
    sunder_screen *screen;
} sunder_named_screen;

/* Each ends with an entry without a name. */
extern const sunder_named_screen sunder_list_screens[];
extern const sunder_named_screen sunder_string_screens[];

/* NULL if the primitive's operation has none. */
sunder_screen *sunder_screen_find(const sunder_primitive *primitive);
