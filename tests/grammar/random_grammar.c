#include "grammar/random_grammar.h"

#include <stdlib.h>
#include <string.h>

#include "base/random.h"
#include "grammar/builder.h"

enum {
    MAX_NONTERMINALS = 5,
    MAX_RULES = 4, /* for each non-terminal */
    MAX_ARITY = 3
};

#define FIVE_HEADS(stem)                                                    \
    {.type = "t0", .name = stem "0"}, {.type = "t0", .name = stem "1"},     \
        {.type = "t0", .name = stem "2"}, {.type = "t0", .name = stem "3"}, \
    {                                                                       \
        .type = "t0", .name = stem "4"                                      \
    }

/* Terms only point at primitives, so these must outlive every grammar. */
static const sunder_primitive heads[MAX_RULES][MAX_NONTERMINALS] = {
    {FIVE_HEADS("a")}, {FIVE_HEADS("b")}, {FIVE_HEADS("c")}, {FIVE_HEADS("d")}};

static sunder_cost random_cost(sunder_random *random, bool ties)
{
    if (sunder_random_below(random, 6) == 0)
        return 0;
    return ties ? (sunder_cost)(1 + sunder_random_below(random, 3)) * SUNDER_BIT
                : (sunder_cost)sunder_random_below(random, 4 * SUNDER_BIT);
}

static sunder_grammar *draw_grammar(sunder_random *random, bool recursive, bool ties)
{
    sunder_builder builder = {0};
    const uint32_t count = 2 + sunder_random_below(random, MAX_NONTERMINALS - 1);
    for (uint32_t owner = 0; owner < count; owner++) {
        sunder_builder_nonterminal(&builder, (sunder_nonterminal){.type = &sunder_int_type});
        const uint32_t lowest = recursive ? 0 : owner + 1;
        for (uint32_t i = 1 + sunder_random_below(random, MAX_RULES); i-- > 0;) {
            const sunder_term head = {.kind = SUNDER_TERM_PRIMITIVE, .primitive = &heads[i][owner]};
            uint32_t arguments[MAX_ARITY];
            sunder_rule rule = {.head = sunder_arena_copy(&builder.arena, &head, sizeof head),
                                .arguments = arguments};
            rule.arity = lowest < count ? sunder_random_below(random, MAX_ARITY + 1) : 0;
            rule.cost = random_cost(random, ties);
            for (uint32_t j = 0; j < rule.arity; j++) {
                arguments[j] = lowest + sunder_random_below(random, count - lowest);
                if (arguments[j] <= owner && rule.cost < SUNDER_BIT)
                    rule.cost += SUNDER_BIT;
            }
            sunder_builder_rule(&builder, owner, rule);
        }
    }
    return sunder_builder_finish(&builder, &sunder_int_type);
}

/* Exact while it is small, which is all that matters here. */
static double count_programs(const sunder_grammar *grammar, uint32_t nonterminal)
{
    double sum = 0;
    SUNDER_EACH_RULE (rule, grammar, nonterminal) {
        double product = 1;
        for (uint32_t i = 0; i < rule->arity; i++)
            product *= count_programs(grammar, rule->arguments[i]);
        sum += product;
    }
    return sum;
}

static bool suits(const sunder_grammar *grammar, bool recursive)
{
    if (!sunder_grammar_is_finite(grammar))
        return grammar->nonterminals[SUNDER_START].rule_count > 1;
    const double programs = count_programs(grammar, SUNDER_START);
    return !recursive && programs >= 2 && programs <= 5000;
}

sunder_grammar *random_grammar(uint64_t seed, bool recursive)
{
    sunder_random random = sunder_random_stream(seed, recursive);
    for (;;) {
        sunder_grammar *grammar = draw_grammar(&random, recursive, seed % 2);
        if (suits(grammar, recursive))
            return grammar;
        sunder_grammar_free(grammar);
    }
}

typedef struct lister {
    const sunder_grammar *grammar;
    sunder_cost max_cost;
    sunder_cost *cheapest;
    sunder_derivation derivation;
    SUNDER_VECTOR(uint32_t) holes; /* the leftmost is last */
    program_list list;
} lister;

/* Improves until nothing changes, so as not to lean on sunder_grammar_cheapest. */
static sunder_cost *cheapest_costs(const sunder_grammar *grammar)
{
    sunder_cost *costs = SUNDER_NEW(sunder_cost, grammar->nonterminal_count);
    for (uint32_t i = 0; i < grammar->nonterminal_count; i++)
        costs[i] = SUNDER_COST_INFINITE;
    for (bool changed = true; changed;) {
        changed = false;
        for (uint32_t owner = grammar->nonterminal_count; owner-- > 0;)
            SUNDER_EACH_RULE (rule, grammar, owner) {
                sunder_cost cost = rule->cost;
                for (uint32_t i = 0; i < rule->arity; i++)
                    cost = SUNDER_MIN(cost + costs[rule->arguments[i]], SUNDER_COST_INFINITE);
                changed |= cost < costs[owner];
                costs[owner] = SUNDER_MIN(cost, costs[owner]);
            }
    }
    return costs;
}

static void record(lister *l, sunder_cost cost)
{
    sunder_arena *arena = &l->list.arena;
    sunder_buffer text = {0};
    sunder_term_print(&text, sunder_grammar_term(l->grammar, l->derivation.items, arena));
    const listed_program program = {
        .cost = cost,
        .text = sunder_arena_string(arena, text.items, text.count),
        .rules =
            sunder_arena_copy(arena, l->derivation.items, l->derivation.count * sizeof(uint32_t)),
        .size = (uint32_t)l->derivation.count,
    };
    SUNDER_PUSH(&l->list.programs, program);
    free(text.items);
}

/* Tries every rule on the leftmost hole. */
static void complete(lister *l, sunder_cost cost)
{
    sunder_cost least = cost;
    for (size_t i = 0; i < l->holes.count; i++)
        least += l->cheapest[l->holes.items[i]];
    if (least > l->max_cost)
        return;
    if (l->holes.count == 0) {
        record(l, cost);
        return;
    }
    const uint32_t hole = l->holes.items[--l->holes.count];
    SUNDER_EACH_RULE (rule, l->grammar, hole) {
        SUNDER_PUSH(&l->derivation, (uint32_t)(rule - l->grammar->rules));
        for (uint32_t i = rule->arity; i-- > 0;)
            SUNDER_PUSH(&l->holes, rule->arguments[i]);
        complete(l, cost + rule->cost);
        l->holes.count -= rule->arity;
        l->derivation.count--;
    }
    SUNDER_PUSH(&l->holes, hole);
}

static int compare_programs(const void *left, const void *right)
{
    const listed_program *a = left;
    const listed_program *b = right;
    return a->cost != b->cost ? (a->cost > b->cost) - (a->cost < b->cost)
                              : strcmp(a->text, b->text);
}

program_list brute_force(const sunder_grammar *grammar, sunder_cost max_cost)
{
    lister l = {.grammar = grammar, .max_cost = max_cost, .cheapest = cheapest_costs(grammar)};
    SUNDER_PUSH(&l.holes, SUNDER_START);
    complete(&l, 0);
    if (l.list.programs.count > 0)
        qsort(l.list.programs.items, l.list.programs.count, sizeof(listed_program),
              compare_programs);
    free(l.cheapest);
    free(l.derivation.items);
    free(l.holes.items);
    return l.list;
}

void program_list_release(program_list *list)
{
    free(list->programs.items);
    sunder_arena_release(&list->arena);
}

sunder_cost brute_force_cost(const sunder_grammar *grammar, size_t count)
{
    const bool small =
        sunder_grammar_is_finite(grammar) && count_programs(grammar, SUNDER_START) <= (double)count;
    for (sunder_cost bound = small ? SUNDER_COST_INFINITE : 0;; bound += SUNDER_BIT / 2) {
        program_list list = brute_force(grammar, bound);
        const size_t found = SUNDER_MIN(count, list.programs.count);
        const sunder_cost cost = found ? list.programs.items[found - 1].cost : 0;
        program_list_release(&list);
        if (small || found == count)
            return cost;
    }
}
