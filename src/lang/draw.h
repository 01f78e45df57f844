/* Random values. */
#pragma once

#include "base/random.h"
#include "lang/value.h"

/* How to draw them. Both ends belong to each range. */
typedef struct sunder_draw {
    sunder_random *random;
    sunder_arena *arena;
    int64_t least; /* of ordinary integers */
    int64_t most;
    uint32_t wildness; /* of eight integers, so many lie near a point of overflow instead */
    uint32_t shortest; /* of lists */
    uint32_t longest;
    uint32_t longest_inner; /* of lists within lists, which may be empty only if those may */
    uint32_t repeats;       /* of eight items, so many are an earlier one of their list */
    /* Needed only where there are strings. */
    const sunder_string *(*string)(const struct sunder_draw *draw);
    const void *pattern;
} sunder_draw;

/* Whether it is data without bit-vectors, of which plug-ins can draw their part. */
bool sunder_type_is_drawable(const sunder_type *type);

sunder_value sunder_draw_value(const sunder_draw *draw, const sunder_type *type);
