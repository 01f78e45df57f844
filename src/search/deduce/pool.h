/* Deduction's own bank, with its values laid out plainly, cheapest first. */
#pragma once

#include "search/bucket/depot.h"

/* So that a set of columns is one word. */
#define SUNDER_POOL_COLUMNS 64

/* The entries of one non-terminal. */
typedef struct sunder_stock {
    const sunder_type *type;
    uint32_t count;
    uint32_t capacity;
    uint32_t levels_copied;
    uint32_t *levels;
    sunder_reference *references;
    sunder_value *columns[SUNDER_POOL_COLUMNS];
} sunder_stock;

typedef struct sunder_pool {
    sunder_judge *judge;
    const sunder_grammar *grammar;
    size_t memory;
    sunder_levels levels;
    /* The same, but conditionals are never stored, and the shelves of data rise together. */
    sunder_levels stored_levels;
    double node;   /* the level of a typical rule */
    uint64_t work; /* of all deduction so far, in rough nanoseconds */

    uint32_t examples[SUNDER_POOL_COLUMNS]; /* by column */
    uint32_t column_count;
    sunder_depot depot;
    bool starved; /* not the judge's flag: what the pool misses is not lost */
    sunder_stock *stocks;
    sunder_arena lists;
    sunder_source *copying;
    uint32_t fruitful_height; /* the last that added an entry */
} sunder_pool;

/* It has no columns yet, and must stay in place. */
void sunder_pool_init(sunder_pool *pool, sunder_judge *judge, size_t memory);
void sunder_pool_release(sunder_pool *pool);

/* Empties it, to be grown on these examples. */
void sunder_pool_restart(sunder_pool *pool, const sunder_selection *examples);

/* Does a little. Returns false once the bank's next step would take more work than `allowance`. */
bool sunder_pool_grow(sunder_pool *pool, uint64_t allowance);

/* Appends an entry's program. */
void sunder_pool_derive(const sunder_pool *pool, uint32_t nonterminal, uint32_t entry,
                        sunder_derivation *out);

uint32_t sunder_pool_level_of(const sunder_pool *pool, const uint32_t *rules, size_t count);

static inline const sunder_example *sunder_pool_example(const sunder_pool *pool, uint32_t example)
{
    return &pool->judge->problem->examples.items[example];
}

/* Runs a term on `inputs` within an example's steps. What the result points to is in `arena`. */
bool sunder_pool_run(sunder_pool *pool, const sunder_term *term, uint32_t example,
                     const sunder_value *inputs, sunder_arena *arena, sunder_value *result);
/* Resets `arena`. */
bool sunder_pool_fits(sunder_pool *pool, const sunder_term *program, uint32_t example,
                      sunder_arena *arena);
