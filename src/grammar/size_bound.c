/* Each non-terminal becomes one for each exact size, and each rule one for each way to deal that
 * size among its arguments. */
#include "grammar/size_bound.h"

#include <stdlib.h>

#include "base/table.h"
#include "grammar/builder.h"
#include "grammar/mass.h"

/* More than any bound. */
#define UNBOUNDED ((int64_t)UINT32_MAX + 1)

typedef struct sized {
    uint32_t nonterminal;
    uint32_t size; /* 0 for the new start */
} sized;

typedef struct bounder {
    const sunder_grammar *grammar;
    int64_t *smallest; /* size of each old non-terminal's programs */
    int64_t *largest;
    sunder_builder builder;
    sunder_table numbers;
    SUNDER_VECTOR(sized) origins; /* of the new non-terminals */
    sunder_error *error;
} bounder;

/* The smallest program is the cheapest when every rule costs 1. */
static int64_t *smallest_sizes(const sunder_grammar *grammar)
{
    sunder_cost *ones = SUNDER_NEW(sunder_cost, grammar->rule_count);
    for (uint32_t i = 0; i < grammar->rule_count; i++)
        ones[i] = 1;
    int64_t *sizes = SUNDER_NEW(int64_t, grammar->nonterminal_count);
    sunder_grammar_cheapest_at(grammar, ones, sizes);
    free(ones);
    return sizes;
}

static int64_t total_size(const int64_t *sizes, const sunder_rule *rule, uint32_t from)
{
    int64_t total = 0;
    for (uint32_t i = from; i < rule->arity; i++)
        total = SUNDER_MIN(total + sizes[rule->arguments[i]], UNBOUNDED);
    return total;
}

static int64_t *largest_sizes(const sunder_grammar *grammar)
{
    uint32_t *order = sunder_grammar_bottom_up(grammar);
    int64_t *sizes = SUNDER_NEW(int64_t, grammar->nonterminal_count);
    for (uint32_t i = 0; !order && i < grammar->nonterminal_count; i++)
        sizes[i] = UNBOUNDED;
    for (uint32_t i = 0; order && i < grammar->nonterminal_count; i++)
        SUNDER_EACH_RULE (rule, grammar, order[i])
            sizes[order[i]] = SUNDER_MAX(sizes[order[i]], 1 + total_size(sizes, rule, 0));
    free(order);
    return sizes;
}

static uint32_t nonterminal_for(bounder *b, sized wanted)
{
    const uint32_t number = sunder_table_intern(&b->numbers, &wanted, sizeof wanted);
    if (number == b->origins.count) {
        SUNDER_PUSH(&b->origins, wanted);
        sunder_nonterminal nonterminal = b->grammar->nonterminals[wanted.nonterminal];
        nonterminal.size = wanted.size;
        sunder_builder_nonterminal(&b->builder, nonterminal);
    }
    return number;
}

/* Deals `size` among the arguments of `rule` from `next` on, in every way. */
static bool deal(bounder *b, uint32_t owner, const sunder_rule *rule, uint32_t *arguments,
                 uint32_t next, int64_t size)
{
    if (next == rule->arity) {
        if (size == 0)
            sunder_builder_rule(&b->builder, owner,
                                (sunder_rule){rule->head, arguments, rule->arity, rule->cost});
        return sunder_builder_has_room(&b->builder, 0, b->error);
    }
    const uint32_t old = rule->arguments[next];
    const int64_t low = SUNDER_MAX(b->smallest[old], size - total_size(b->largest, rule, next + 1));
    const int64_t high =
        SUNDER_MIN(b->largest[old], size - total_size(b->smallest, rule, next + 1));
    for (int64_t part = low; part <= high; part++) {
        arguments[next] = nonterminal_for(b, (sized){old, (uint32_t)part});
        if (!deal(b, owner, rule, arguments, next + 1, size - part))
            return false;
    }
    return true;
}

static bool add_rules(bounder *b, uint32_t owner, sized origin)
{
    uint32_t arguments[SUNDER_MAX_ARITY];
    SUNDER_EACH_RULE (rule, b->grammar, origin.nonterminal)
        if (!deal(b, owner, rule, arguments, 0, origin.size - 1))
            return false;
    return true;
}

static sunder_grammar *expand(bounder *b, uint32_t bound)
{
    nonterminal_for(b, (sized){SUNDER_START, 0});
    for (int64_t size = b->smallest[SUNDER_START]; size <= bound; size++)
        if (!add_rules(b, SUNDER_START, (sized){SUNDER_START, (uint32_t)size}))
            return NULL;
    for (uint32_t next = 1; next < b->origins.count; next++)
        if (!add_rules(b, next, b->origins.items[next]))
            return NULL;
    return sunder_builder_finish(&b->builder, b->grammar->type);
}

sunder_grammar *sunder_grammar_bound_size(sunder_grammar *grammar, uint32_t size, bool conditional,
                                          sunder_error *error)
{
    bounder b = {.grammar = grammar,
                 .smallest = smallest_sizes(grammar),
                 .largest = largest_sizes(grammar),
                 .error = error};
    sunder_grammar *bounded = b.largest[SUNDER_START] <= size ? grammar : expand(&b, size);
    if (bounded && bounded != grammar && conditional)
        sunder_grammar_condition(bounded);
    if (bounded != grammar)
        sunder_grammar_free(grammar);
    free(b.smallest);
    free(b.largest);
    free(b.origins.items);
    sunder_table_release(&b.numbers);
    sunder_builder_release(&b.builder);
    return bounded;
}
