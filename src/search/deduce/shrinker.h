/* Makes a program that fits smaller: each of its parts in turn gives way to a part of itself, or to
 * a cheaper entry of the pool, if the whole still fits. With open examples, entries that are
 * slightly dearer are tried too, as rivals. The judge hears of all that fit. */
#pragma once

#include "search/deduce/pool.h"

/* All zeros is an unused one. */
typedef struct sunder_shrinker {
    sunder_pool *pool;
    sunder_derivation program;
    sunder_derivation trial;
    uint32_t reach;   /* entries tried for each part */
    size_t part;      /* where it starts */
    size_t next;      /* substitute: its own parts, then the entries */
    uint32_t hardest; /* the example that the last trial failed */
    sunder_arena term;
    sunder_arena values;
} sunder_shrinker;

/* It will take about `work`. */
void sunder_shrinker_start(sunder_shrinker *shrinker, sunder_pool *pool,
                           const sunder_derivation *program, uint64_t work);
/* Tries one substitute. Returns false when there is none left. */
bool sunder_shrinker_advance(sunder_shrinker *shrinker);
void sunder_shrinker_release(sunder_shrinker *shrinker);

/* How much dearer than the best a rival may be, in levels; 0 without open examples. */
uint32_t sunder_rival_margin(const sunder_pool *pool);

/* Offers a program to the judge, unless it is over the bound on cost. Returns as the judge does. */
uint32_t sunder_propose(sunder_pool *pool, const sunder_derivation *program);
