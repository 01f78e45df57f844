/* Chooses a few columns for which a new term would help the tree most. */
#pragma once

#include "base/random.h"
#include "search/deduce/cases.h"
#include "search/deduce/finder.h"

typedef struct sunder_errand {
    sunder_columns columns;
    uint32_t bound; /* the level from which a term would be no gain */
} sunder_errand;

/* Starts from the worst served column that is not in `tried`, and adds it there. Returns false if
 * all of those are served well. */
bool sunder_cover_errand(const sunder_cases *cases, uint64_t *tried, sunder_random *random,
                         sunder_errand *errand);
