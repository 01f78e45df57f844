/* From some states to the best of their children: the network proposes statements, those run, the
 * drop head appraises their results, equal states merge, and the best are kept. */
#pragma once

#include "guide/steps/slate.h"

/* The states after so many statements. They borrow from the generations before. */
typedef struct sunder_generation {
    sunder_state *states; /* the best first */
    uint32_t count;
    uint32_t expanded; /* how many have had children */
    sunder_arena arena;
} sunder_generation;

typedef struct sunder_breeding {
    const sunder_state *parents; /* the best first */
    uint32_t parent_count;
    uint32_t width; /* the most children to keep */
    /* The most of those with one newest value. Without a bound, the beam fills with states that
     * share a good value and differ in what they computed in vain. */
    uint64_t variety;
    bool divided; /* other shares get other children */
} sunder_breeding;

/* All zeros is an idle one. */
typedef struct sunder_brood {
    enum {
        SUNDER_BROOD_IDLE,
        SUNDER_BROOD_PROPOSING,
        SUNDER_BROOD_TRYING,
        SUNDER_BROOD_THINNING,
        SUNDER_BROOD_RANKING,
        SUNDER_BROOD_KEEPING,
    } stage;
    sunder_generation *generation;
    sunder_breeding plan;
    uint32_t done; /* in this stage */
    sunder_slate slate;
    SUNDER_VECTOR(struct sunder_child) children;
    uint32_t merged;                /* the children at the front that have distinct keys */
    SUNDER_VECTOR(uint32_t) by_key; /* a hash table of those, counted from 1 */
    sunder_points worst_first;      /* their `index` is among the children */
    sunder_arena scratch;
} sunder_brood;

/* What a brood of that width holds, besides its generation. */
size_t sunder_brood_memory(uint32_t width);
void sunder_brood_release(sunder_brood *brood);

/* The children will replace what the generation holds. */
void sunder_brood_start(sunder_brood *brood, sunder_breeding plan, sunder_generation *generation);

typedef struct sunder_litter {
    const sunder_state *states;
    uint32_t count; /* at most SUNDER_MOST_IN_LITTER */
} sunder_litter;

#define SUNDER_MOST_IN_LITTER 32

/* Does a stint of work, and returns the states that it has added to the generation. */
sunder_litter sunder_brood_advance(sunder_brood *brood, sunder_studio *studio);
