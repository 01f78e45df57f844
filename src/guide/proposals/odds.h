/* How likely an edit is to use each rule of a weighed grammar. */
#pragma once

#include "base/random.h"
#include "grammar/grammar.h"
#include "task/task.h"

/* By rule, running sums within each non-terminal. */
typedef struct sunder_odds {
    double *small;     /* these favour rules with few arguments */
    double *operators; /* these give leaves nothing */
} sunder_odds;

/* `symbols` numbers the rules, from 0 up to `symbol_count`, alike where they have the same head. */
sunder_odds sunder_odds_of(const sunder_grammar *grammar, const uint32_t *symbols,
                           uint32_t symbol_count, const sunder_examples *examples,
                           sunder_arena *arena);

static inline uint32_t sunder_odds_draw(const double *sums, const sunder_nonterminal *owner,
                                        sunder_random *random)
{
    return owner->first_rule +
           sunder_random_index(random, sums + owner->first_rule, owner->rule_count);
}
