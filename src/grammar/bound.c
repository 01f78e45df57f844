#include "grammar/bound.h"

#include <stdlib.h>

#include "base/table.h"
#include "grammar/builder.h"
#include "grammar/size_bound.h"

typedef struct placed {
    uint32_t nonterminal;
    uint32_t depth; /* stays put once it makes no difference */
} placed;

typedef struct bounder {
    const sunder_grammar *grammar;
    const sunder_bounds *bounds;
    sunder_builder builder;
    sunder_table numbers;
    SUNDER_VECTOR(placed) origins; /* of the new non-terminals */
} bounder;

static uint32_t nonterminal_for(bounder *b, placed wanted)
{
    const uint32_t number = sunder_table_intern(&b->numbers, &wanted, sizeof wanted);
    if (number == b->origins.count) {
        SUNDER_PUSH(&b->origins, wanted);
        sunder_nonterminal nonterminal = b->grammar->nonterminals[wanted.nonterminal];
        nonterminal.depth = wanted.depth;
        sunder_builder_nonterminal(&b->builder, nonterminal);
    }
    return number;
}

static void add_rules(bounder *b, uint32_t owner)
{
    const placed origin = b->origins.items[owner];
    const uint32_t below = sunder_depth_below(b->bounds, origin.depth);
    SUNDER_EACH_RULE (rule, b->grammar, origin.nonterminal) {
        if (!sunder_depth_admits(b->bounds, origin.depth, rule->head, rule->arity))
            continue;
        uint32_t arguments[SUNDER_MAX_ARITY];
        for (uint32_t i = 0; i < rule->arity; i++)
            arguments[i] = nonterminal_for(b, (placed){rule->arguments[i], below});
        sunder_builder_rule(&b->builder, owner,
                            (sunder_rule){rule->head, arguments, rule->arity, rule->cost});
    }
}

sunder_grammar *sunder_grammar_bound(const sunder_grammar *grammar, const sunder_bounds *bounds,
                                     sunder_error *error)
{
    bounder b = {.grammar = grammar, .bounds = bounds};
    nonterminal_for(&b, (placed){SUNDER_START, 0});
    bool fits = true;
    for (uint32_t next = 0; fits && next < b.origins.count; next++) {
        add_rules(&b, next);
        fits = sunder_builder_has_room(&b.builder, 0, error);
    }
    sunder_grammar *bounded = fits ? sunder_builder_finish(&b.builder, grammar->type) : NULL;
    sunder_builder_release(&b.builder);
    sunder_table_release(&b.numbers);
    free(b.origins.items);
    return bounded && bounds->size ? sunder_grammar_bound_size(bounded, bounds->size, false, error)
                                   : bounded;
}
