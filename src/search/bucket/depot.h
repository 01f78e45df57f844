/* A bank, with all that it takes to grow it and to stream the levels above it. */
#pragma once

#include "search/bucket/grower.h"

typedef struct sunder_depot {
    sunder_layout layout;
    sunder_bank bank;
    sunder_census census;
    sunder_stream stream;
    sunder_grower grower;
    bool cramped; /* its lanes are boxed for want of memory */
} sunder_depot;

/* An empty one on the `chosen` examples, which may hold `memory` bytes. It must stay in place. */
void sunder_depot_init(sunder_depot *depot, const sunder_levels *levels, sunder_judge *judge,
                       const sunder_selection *chosen, sunder_packing packing, size_t memory);
void sunder_depot_release(sunder_depot *depot);
