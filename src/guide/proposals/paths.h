/* What the proposals put at the end of each path. A step of a path is a symbol and one of its
 * arguments. A *symbol* is a head with its arity: types, bounds and constraints may spread one over
 * many rules, and what is learned of one of them holds for all. */
#pragma once

#include "base/table.h"
#include "guide/proposals/proposal.h"

enum {
    SUNDER_PATH_EMPTY, /* every node ends it */
    SUNDER_PATH_ROOT,
};

typedef struct sunder_use {
    uint32_t symbol;
    double weight;
} sunder_use;

typedef struct sunder_path {
    bool rooted;      /* it starts at the root; the others start at any node */
    bool kept;        /* it is to have non-terminals of its own */
    uint32_t length;  /* in steps */
    uint32_t shorter; /* its longest ending that is another path, and not rooted */
    double weight;    /* of its uses, and of the holes that end it */
    SUNDER_VECTOR(sunder_use) uses;
} sunder_path;

typedef struct sunder_paths {
    const sunder_grammar *grammar;
    uint32_t *symbols; /* by rule */
    uint32_t symbol_count;
    SUNDER_VECTOR(sunder_path) all;
    sunder_table steps;
} sunder_paths;

/* Each rule's symbol. Release with free. */
uint32_t *sunder_number_symbols(const sunder_grammar *grammar, uint32_t *symbol_count);

/* With `damped`, a text that came n times weighs √n instead of n. Borrows the grammar. */
sunder_paths sunder_paths_of(const sunder_grammar *grammar, const sunder_proposals *proposals,
                             bool damped);
void sunder_paths_release(sunder_paths *paths);

/* Whether it starts anywhere, recurs, and says more than its ending does. */
bool sunder_path_is_of_fragment(const sunder_paths *paths, const sunder_path *path);

/* Keeps no more than the `most` heaviest paths, of the kinds that are asked for. */
void sunder_paths_keep(sunder_paths *paths, uint32_t most, bool rooted, bool unrooted);

/* The longest kept ending of `path` and one more step, or else the empty path. */
uint32_t sunder_paths_follow(const sunder_paths *paths, uint32_t path, uint32_t rule,
                             uint32_t position);
