/* Programs as trees, drawn from a grammar and run on the inputs as they grow. */
#pragma once

#include "guide/data/inputs.h"
#include "guide/data/sized.h"
#include "lang/dsl.h"

typedef struct sunder_node {
    sunder_term term;
    const sunder_term *children[1 + SUNDER_MAX_ARITY]; /* the term's */
    struct sunder_node *arguments[SUNDER_MAX_ARITY];
    uint32_t arity;
    uint32_t nonterminal;
    uint32_t inputs;            /* a bit for each that it uses */
    uint64_t names;             /* a bit for each bound name that it uses, the nearest lowest */
    const sunder_value *values; /* by example, as of when it was drawn; NULL if it was not run */
} sunder_node;

/* The DSL to draw trees from. It favours inputs and bound names, and has a stand-in for each type
 * of constant that is mined. It lives in `arena`, and borrows from the original. */
const sunder_dsl *sunder_tree_language(const sunder_dsl *dsl, sunder_arena *arena);

bool sunder_is_stand_in(const sunder_term *head);

/* A tree of that size, of which every part that can be run alone is defined and telling. To that
 * end it may replace examples. NULL if it finds none soon. */
sunder_node *sunder_tree_draw(const sunder_grammar *grammar, const sunder_sized *sized,
                              uint32_t size, sunder_inputs *inputs, sunder_value *outputs);
