/* Refining a grammar to the programs that meet some demands. From the start down, each non-terminal
 * becomes one for each list of demands that is made of it. A rule passes demands on to its
 * arguments. Where it can do so in several ways, those are the leaves of a decision tree, so no
 * program takes two.
 *
 * A *claim* is something that a subtree makes true or false, and has a number. A *demand* is twice
 * that number, plus 1 if the claim has to be true. */
#pragma once

#include "grammar/builder.h"
#include "grammar/sets.h"

static inline uint32_t sunder_demand(uint32_t claim, bool truth)
{
    return 2 * claim + truth;
}

static inline uint32_t sunder_demand_claim(uint32_t demand)
{
    return demand / 2;
}

static inline bool sunder_demand_truth(uint32_t demand)
{
    return demand % 2;
}

/* A claim about one child. */
typedef struct sunder_fact {
    uint32_t child;
    uint32_t claim;
} sunder_fact;

typedef enum sunder_finding {
    SUNDER_REFUTED,
    SUNDER_PROVED,
    SUNDER_UNDECIDED,
} sunder_finding;

typedef SUNDER_VECTOR(uint32_t) sunder_demands;
typedef struct sunder_refiner sunder_refiner;

/* Set the first group of fields, and leave the rest zero. */
struct sunder_refiner {
    const sunder_grammar *grammar;
    /* Whether the rule at hand, with what has been passed on so far, makes the claim of demand
     * number `index` true. If that is undecided, so is `*open`. Adds to `work`. */
    sunder_finding (*judge)(sunder_refiner *refiner, size_t index, sunder_fact *open);
    void (*take_rule)(sunder_refiner *refiner); /* told of each new rule at hand; may be NULL */
    void *context;
    bool sorts; /* what is passed on: fewer non-terminals, but not in the order given */
    uint64_t most_work;

    uint64_t work;
    const sunder_rule *rule;                 /* at hand */
    sunder_set demands;                      /* made of it */
    sunder_demands passed[SUNDER_MAX_ARITY]; /* on to each of its arguments so far */

    sunder_builder builder;
    sunder_sets places; /* for each new non-terminal after the start: its original, then demands */
    sunder_demands key;
};

/* Admits the programs that meet all of these. No program may meet the demands of two calls. */
void sunder_refiner_admit(sunder_refiner *refiner, const sunder_demands *demands);

/* The grammar of what was admitted, or NULL if it takes too much work or too many rules. Releases
 * the refiner. */
sunder_grammar *sunder_refiner_finish(sunder_refiner *refiner);
