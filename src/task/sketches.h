/* The sketches of one task, as they were written. */
#pragma once

#include <stdint.h>

#define SUNDER_MAX_SKETCHES 64

/* All zeros is none. The texts are borrowed. */
typedef struct sunder_sketches {
    const char *items[SUNDER_MAX_SKETCHES];
    uint32_t count;
} sunder_sketches;
