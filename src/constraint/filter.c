#include "constraint/filter.h"

#include <stdlib.h>

#include "base/table.h"
#include "constraint/rider.h"

/* A letter is the number of its head, times this, plus its arity. */
#define ARITIES 16

typedef struct head {
    sunder_label label;
    const sunder_constraint **checks; /* those of a node that can start with it; ends with NULL */
} head;

struct sunder_filter {
    sunder_rider rider;
    sunder_letter *letters;
    head *heads;
    SUNDER_VECTOR(const sunder_pattern *) required;
    SUNDER_VECTOR(sunder_letter) spelling;
};

static uint32_t arity_of(sunder_letter letter)
{
    return letter % ARITIES;
}

/* The order of heads: the DSL's entries as listed, then inputs, bound names and lambdas. */
static uint64_t rank_of(const sunder_table *entries, const sunder_term *term)
{
    if (term->kind == SUNDER_TERM_INPUT || term->kind == SUNDER_TERM_BOUND)
        return (uint64_t)term->kind << 32 | term->index;
    if (term->kind == SUNDER_TERM_LAMBDA)
        return (uint64_t)term->kind << 32 | term->parameters;
    const sunder_label label = sunder_label_of(term);
    uint32_t number = 0;
    sunder_table_find(entries, &label, sizeof label, &number);
    return number;
}

typedef struct ranked {
    uint64_t rank;
    uint32_t rule;
} ranked;

static int by_rank(const void *left, const void *right)
{
    const ranked *a = left;
    const ranked *b = right;
    return (a->rank > b->rank) - (a->rank < b->rank);
}

static head describe_head(sunder_filter *filter, const sunder_term *term)
{
    const sunder_constraints *checks = &filter->rider.checks;
    const head own = {
        sunder_label_of(term),
        SUNDER_ARENA_NEW(&filter->rider.arena, const sunder_constraint *, checks->count + 1)};
    const sunder_constraint **next = own.checks;
    for (const sunder_constraint *c = checks->items; c < checks->items + checks->count; c++)
        if (c->kind != SUNDER_CONTAINS && sunder_pattern_lists(&c->pattern, own.label))
            *next++ = c;
    *next = NULL;
    return own;
}

static void choose_letters(sunder_filter *filter, const sunder_grammar *grammar)
{
    sunder_table entries = {0};
    for (uint32_t i = 0; i < filter->rider.order_count; i++)
        sunder_table_intern(&entries, &filter->rider.order[i], sizeof(sunder_label));
    ranked *rules = SUNDER_NEW(ranked, grammar->rule_count);
    for (uint32_t i = 0; i < grammar->rule_count; i++)
        rules[i] = (ranked){rank_of(&entries, grammar->rules[i].head), i};
    qsort(rules, grammar->rule_count, sizeof *rules, by_rank);
    for (uint32_t i = 0, heads = 0; i < grammar->rule_count; i++) {
        const sunder_rule *rule = &grammar->rules[rules[i].rule];
        if (i == 0 || rules[i].rank != rules[i - 1].rank)
            filter->heads[heads++] = describe_head(filter, rule->head);
        filter->letters[rules[i].rule] = (heads - 1) * ARITIES + rule->arity;
    }
    free(rules);
    sunder_table_release(&entries);
}

sunder_filter *sunder_filter_new(const sunder_grammar *grammar)
{
    if (!sunder_grammar_has_checks(grammar))
        return NULL;
    sunder_filter *filter = SUNDER_NEW(sunder_filter, 1);
    filter->rider = sunder_rider_of(grammar);
    filter->letters = SUNDER_ARENA_NEW(&filter->rider.arena, sunder_letter, grammar->rule_count);
    filter->heads = SUNDER_ARENA_NEW(&filter->rider.arena, head, grammar->rule_count);
    choose_letters(filter, grammar);
    for (size_t i = 0; i < filter->rider.checks.count; i++)
        if (filter->rider.checks.items[i].kind == SUNDER_CONTAINS)
            SUNDER_PUSH(&filter->required, &filter->rider.checks.items[i].pattern);
    return filter;
}

void sunder_filter_free(sunder_filter *filter)
{
    if (!filter)
        return;
    sunder_rider_release(&filter->rider);
    free(filter->required.items);
    free(filter->spelling.items);
    free(filter);
}

const sunder_letter *sunder_filter_letters(const sunder_filter *filter)
{
    return filter->letters;
}

static const sunder_letter *end_of(const sunder_letter *tree)
{
    for (size_t open = 1; open > 0; open--)
        open += arity_of(*tree++);
    return tree;
}

static int compare_trees(const sunder_letter *a, const sunder_letter *b)
{
    for (size_t open = 1; open > 0; open--, a++, b++) {
        if (*a != *b)
            return *a < *b ? -1 : 1;
        open += arity_of(*a);
    }
    return 0;
}

typedef struct bindings {
    uint32_t count; /* variables are numbered as they first come */
    const sunder_letter *of[SUNDER_MAX_PATTERN_VARIABLES];
} bindings;

static bool bind(bindings *bound, uint32_t variable, const sunder_letter *tree)
{
    if (variable < bound->count)
        return compare_trees(bound->of[variable], tree) == 0;
    bound->of[bound->count++] = tree;
    return true;
}

static bool matches(const sunder_filter *filter, const sunder_pattern *pattern,
                    const sunder_letter *tree, bindings *bound)
{
    if (!sunder_pattern_admits(pattern, filter->heads[*tree / ARITIES].label, arity_of(*tree)))
        return false;
    for (uint32_t i = 0; i < sunder_pattern_child_count(pattern); i++) {
        const sunder_pattern *child = &pattern->children[i];
        tree = i == 0 ? tree + 1 : end_of(tree);
        if (sunder_pattern_is_variable(child) ? !bind(bound, child->variable, tree)
                                              : !matches(filter, child, tree, bound))
            return false;
    }
    return true;
}

static bool rise(const sunder_pattern *variables, const bindings *bound)
{
    for (uint32_t i = 1; i < variables->arity; i++)
        if (compare_trees(bound->of[variables->children[i - 1].variable],
                          bound->of[variables->children[i].variable]) > 0)
            return false;
    return true;
}

bool sunder_filter_admits_node(const sunder_filter *filter, const sunder_letter *node)
{
    for (const sunder_constraint **check = filter->heads[*node / ARITIES].checks; *check; check++) {
        bindings bound;
        bound.count = 0;
        if (matches(filter, &(*check)->pattern, node, &bound) &&
            ((*check)->kind == SUNDER_FORBID || !rise(&(*check)->other, &bound)))
            return false;
    }
    return true;
}

bool sunder_filter_is_content(const sunder_filter *filter, const sunder_letter *program)
{
    for (size_t i = 0; i < filter->required.count; i++) {
        const sunder_letter *end = end_of(program);
        const sunder_letter *node = program;
        while (node < end && !matches(filter, filter->required.items[i], node, &(bindings){0}))
            node++;
        if (node == end)
            return false;
    }
    return true;
}

bool sunder_filter_admits(sunder_filter *filter, const uint32_t *derivation)
{
    filter->spelling.count = 0;
    for (size_t open = 1; open > 0; open--, derivation++) {
        SUNDER_PUSH(&filter->spelling, filter->letters[*derivation]);
        open += arity_of(filter->letters[*derivation]);
    }
    for (size_t i = 0; i < filter->spelling.count; i++)
        if (!sunder_filter_admits_node(filter, filter->spelling.items + i))
            return false;
    return sunder_filter_is_content(filter, filter->spelling.items);
}
