/* Learns a decision tree from the cases, one node at a time. Each takes the test after which the
 * rest of the tree looks cheapest. */
#pragma once

#include "search/deduce/cases.h"

/* A place in the tree that is still to be written: a given program, or a subtree for some rows. */
typedef struct sunder_slot_to_fill {
    const sunder_case *given;
    const uint64_t *rows;
    uint32_t nonterminal;
} sunder_slot_to_fill;

/* All zeros is an unused one. */
typedef struct sunder_tree {
    sunder_cases *cases;
    SUNDER_VECTOR(sunder_slot_to_fill) slots; /* the next one last */
    sunder_derivation program;
    sunder_derivation graft; /* the case that was last derived for a slot */
    uint32_t level;
    uint32_t bound;
    bool failed;
    uint64_t *odd_rows; /* that it could not place, or gave a leaf almost to themselves */
    sunder_arena arena;
} sunder_tree;

/* It gives up at the level `bound`. The cases must not change meanwhile. */
void sunder_tree_start(sunder_tree *tree, sunder_cases *cases, uint32_t bound);
/* Returns false once `program` is whole or the tree has `failed`. */
bool sunder_tree_advance(sunder_tree *tree);
void sunder_tree_release(sunder_tree *tree);
