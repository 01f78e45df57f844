/* Solves (map f xs) and (filter f xs). Once xs is picked, the outputs say what f gives on each
 * item. That is a task of its own for f's body, in which the item is an input, so equivalence is
 * exact. */
#pragma once

#include "search/deduce/pool.h"

typedef struct sunder_item_rule {
    uint32_t rule;
    uint32_t lambda; /* the rule for its function */
    bool filters;
    uint32_t next_entry;
    uint32_t rank; /* of the latest list that suited */
} sunder_item_rule;

typedef SUNDER_VECTOR(sunder_item_rule) sunder_item_rules;

/* Those of the start. Release with free(rules.items). */
sunder_item_rules sunder_find_item_rules(const sunder_grammar *grammar);

/* All zeros is an unused one. */
typedef struct sunder_itemizer {
    sunder_pool *pool;
    const sunder_selection *rows;
    sunder_item_rules rules;
    uint64_t work;
    uint32_t bound;

    /* The sub-task under way. */
    const sunder_item_rule *rule;
    sunder_derivation list;
    sunder_grammar body;
    const uint32_t *origins;
    uint32_t item_count;
    sunder_search *search;
    uint64_t search_ends; /* in the pool's work */
    sunder_arena arena;
} sunder_itemizer;

/* The cheapest list that suits gets `work`, the second half of that, and so on. Programs below the
 * level `bound` go to the judge. */
void sunder_itemizer_start(sunder_itemizer *itemizer, sunder_pool *pool,
                           const sunder_selection *rows, uint32_t bound, uint64_t work);
/* Does a little. Returns false when no list is left that deserves a search. */
bool sunder_itemizer_advance(sunder_itemizer *itemizer);
void sunder_itemizer_release(sunder_itemizer *itemizer);
