/* A batch is drawn breadth first, as one forest. Then no draw waits for the one before it, no
 * branch depends on one, and the processor overlaps many. */
#include "search/sqrt/sampler.h"

#include <stdlib.h>
#include <string.h>

#include "grammar/sqrt_mass.h"
#include "search/budget.h"
#include "search/sqrt/alias.h"

enum {
    LARGEST_BATCH = 128, /* programs */
    BATCH_NODES = 2048,  /* what a batch aims at, so as to stay in the cache */
    RUN_NODES = 256,     /* drawn between two checks for room */
    RUNS_PER_CALL = 32,
};

/* The rules of a non-terminal. */
typedef struct choice {
    uint32_t first;
    uint32_t count;
} choice;

struct sunder_sampler {
    const sunder_grammar *grammar;
    const sunder_prefixes *prefixes;
    sunder_random random;
    sunder_budget budget;
    choice *choices;              /* by non-terminal */
    sunder_alias *rule_columns;   /* by rule */
    sunder_alias *prefix_columns; /* by prefix */
    /* Rule i's arguments lie from starts[i] to starts[i + 1]. They are padded at the end, so that
     * a fixed number can always be copied. */
    uint32_t *starts;
    uint32_t *arguments;
    /* By node, the roots first: a non-terminal, which drawing replaces with a rule; in a root, a
     * prefix. The children of a node lie together, in the order of their parents. */
    SUNDER_VECTOR(uint32_t) forest;
    SUNDER_VECTOR(uint32_t) children; /* by node drawn: the first of them */
    uint32_t roots;
    sunder_derivation derivation;
    SUNDER_VECTOR(uint32_t) unwritten; /* nodes */
};

double sunder_prefix_sqrt_mass(const sunder_prefix *prefix, const double *masses)
{
    const sunder_rule as_rule = {NULL, prefix->holes, prefix->hole_count, prefix->cost};
    return sunder_rule_sqrt_mass(&as_rule, masses);
}

static void build_columns(sunder_sampler *sampler, const double *masses)
{
    const sunder_grammar *grammar = sampler->grammar;
    const sunder_prefixes *prefixes = sampler->prefixes;
    double *logarithms = SUNDER_NEW(double, SUNDER_MAX(grammar->rule_count, prefixes->count));
    for (uint32_t i = 0; i < grammar->rule_count; i++)
        logarithms[i] = sunder_rule_sqrt_mass(&grammar->rules[i], masses);
    for (uint32_t i = 0; i < grammar->nonterminal_count; i++) {
        choice rules = {grammar->nonterminals[i].first_rule, grammar->nonterminals[i].rule_count};
        sampler->choices[i] = rules;
        sunder_alias_build(&sampler->rule_columns[rules.first], &logarithms[rules.first],
                           rules.count);
    }
    for (uint32_t i = 0; i < prefixes->count; i++)
        logarithms[i] = sunder_prefix_sqrt_mass(&prefixes->items[i], masses);
    sunder_alias_build(sampler->prefix_columns, logarithms, prefixes->count);
    free(logarithms);
}

static void gather_arguments(sunder_sampler *sampler)
{
    const sunder_grammar *grammar = sampler->grammar;
    uint32_t *starts = sampler->starts;
    for (uint32_t i = 0; i < grammar->rule_count; i++)
        starts[i + 1] = starts[i] + grammar->rules[i].arity;
    sampler->arguments = SUNDER_NEW(uint32_t, starts[grammar->rule_count] + SUNDER_MAX_ARITY);
    for (uint32_t i = 0; i < grammar->rule_count; i++)
        for (uint32_t j = 0; j < grammar->rules[i].arity; j++)
            sampler->arguments[starts[i] + j] = grammar->rules[i].arguments[j];
}

sunder_sampler *sunder_sampler_new(const sunder_grammar *grammar, const double *masses,
                                   const sunder_prefixes *prefixes, sunder_random random,
                                   size_t memory)
{
    sunder_sampler *sampler = SUNDER_NEW(sunder_sampler, 1);
    *sampler = (sunder_sampler){
        .grammar = grammar,
        .prefixes = prefixes,
        .random = random,
        .budget = {.left = memory},
        .choices = SUNDER_NEW(choice, grammar->nonterminal_count),
        .rule_columns = SUNDER_NEW(sunder_alias, grammar->rule_count),
        .prefix_columns = SUNDER_NEW(sunder_alias, prefixes->count),
        .starts = SUNDER_NEW(uint32_t, grammar->rule_count + 1),
    };
    build_columns(sampler, masses);
    gather_arguments(sampler);
    return sampler;
}

void sunder_sampler_free(sunder_sampler *sampler)
{
    if (!sampler)
        return;
    free(sampler->choices);
    free(sampler->rule_columns);
    free(sampler->prefix_columns);
    free(sampler->starts);
    free(sampler->arguments);
    free(sampler->forest.items);
    free(sampler->children.items);
    free(sampler->derivation.items);
    free(sampler->unwritten.items);
    free(sampler);
}

/* Sized by the last batch, since a program may have a few nodes or millions. */
static bool plant_roots(sunder_sampler *sampler)
{
    size_t fitting = (size_t)sampler->roots * BATCH_NODES / (sampler->forest.count + 1);
    sampler->roots = (uint32_t)SUNDER_MIN(fitting + 1, LARGEST_BATCH);
    sampler->forest.count = sampler->children.count = 0;
    if (!SUNDER_AFFORD(&sampler->budget, &sampler->forest, sampler->roots) ||
        !SUNDER_AFFORD(&sampler->budget, &sampler->children, sampler->roots))
        return false;
    sampler->forest.count = sampler->children.count = sampler->roots;
    for (uint32_t root = 0; root < sampler->roots; root++) {
        uint32_t number = sunder_alias_draw(sampler->prefix_columns, sampler->prefixes->count,
                                            sunder_random_word(&sampler->random));
        const sunder_prefix *prefix = &sampler->prefixes->items[number];
        if (!SUNDER_AFFORD(&sampler->budget, &sampler->forest, prefix->hole_count))
            return false;
        sampler->forest.items[root] = number;
        sampler->children.items[root] = (uint32_t)sampler->forest.count;
        for (uint32_t i = 0; i < prefix->hole_count; i++)
            sampler->forest.items[sampler->forest.count++] = prefix->holes[i];
    }
    return true;
}

static bool draw_run(sunder_sampler *sampler)
{
    size_t count = SUNDER_MIN(RUN_NODES, sampler->forest.count - sampler->children.count);
    if (!SUNDER_AFFORD(&sampler->budget, &sampler->forest, count * SUNDER_MAX_ARITY) ||
        !SUNDER_AFFORD(&sampler->budget, &sampler->children, count))
        return false;
    /* A copy, which the compiler knows that writing nodes cannot change. */
    sunder_sampler own = *sampler;
    uint32_t *nodes = &own.forest.items[own.children.count];
    uint32_t *children = &own.children.items[own.children.count];
    /* Two loops, so that no draw follows a write whose address is not yet known. */
    for (size_t i = 0; i < count; i++) {
        choice rules = own.choices[nodes[i]];
        nodes[i] = rules.first + sunder_alias_draw(&own.rule_columns[rules.first], rules.count,
                                                   sunder_random_word(&own.random));
    }
    for (size_t i = 0; i < count; i++) {
        uint32_t start = own.starts[nodes[i]];
        uint32_t arity = own.starts[nodes[i] + 1] - start;
        children[i] = (uint32_t)own.forest.count;
        memcpy(&own.forest.items[own.forest.count], &own.arguments[start],
               SUNDER_MAX_ARITY * sizeof *nodes);
        own.forest.count += arity;
    }
    sampler->random = own.random;
    sampler->forest.count = own.forest.count;
    sampler->children.count += count;
    return true;
}

static bool is_complete(const sunder_sampler *sampler)
{
    return sampler->children.count == sampler->forest.count;
}

bool sunder_sampler_draw(sunder_sampler *sampler, uint32_t *count)
{
    *count = 0;
    if (sampler->budget.refused || (is_complete(sampler) && !plant_roots(sampler)))
        return false;
    for (int run = 0; run < RUNS_PER_CALL && !is_complete(sampler); run++)
        if (!draw_run(sampler))
            return false;
    if (is_complete(sampler))
        *count = sampler->roots;
    return true;
}

static void leave_children(sunder_sampler *sampler, uint32_t parent, uint32_t count)
{
    while (count-- > 0)
        SUNDER_PUSH(&sampler->unwritten, sampler->children.items[parent] + count);
}

const uint32_t *sunder_sampler_derivation(sunder_sampler *sampler, uint32_t program,
                                          sunder_cost *cost)
{
    const sunder_prefix *prefix = &sampler->prefixes->items[sampler->forest.items[program]];
    sampler->derivation.count = 0;
    for (uint32_t i = 0; i < prefix->rule_count; i++)
        SUNDER_PUSH(&sampler->derivation, prefix->rules[i]);
    *cost = prefix->cost;
    leave_children(sampler, program, prefix->hole_count);
    while (sampler->unwritten.count > 0) {
        uint32_t node = sampler->unwritten.items[--sampler->unwritten.count];
        const sunder_rule *rule = &sampler->grammar->rules[sampler->forest.items[node]];
        SUNDER_PUSH(&sampler->derivation, sampler->forest.items[node]);
        *cost = SUNDER_MIN(*cost + rule->cost, SUNDER_COST_INFINITE - 1);
        leave_children(sampler, node, rule->arity);
    }
    return sampler->derivation.items;
}
