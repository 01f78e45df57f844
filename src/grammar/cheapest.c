/* Knuth's generalisation of Dijkstra's algorithm: settle non-terminals from the cheapest up. */
#include <stdlib.h>

#include "grammar/grammar.h"

/* A rule, as far as its arguments are settled. */
typedef struct offer {
    sunder_cost cost;
    uint32_t owner;
    uint32_t waiting; /* arguments */
} offer;

/* One of the places where a non-terminal is an argument. */
typedef struct use {
    offer *offer;
    struct use *next;
} use;

typedef SUNDER_VECTOR(offer) offer_heap;

static void propose(offer_heap *heap, sunder_cost *costs, offer proposed)
{
    if (proposed.waiting > 0 || proposed.cost >= costs[proposed.owner])
        return;
    costs[proposed.owner] = proposed.cost;
    SUNDER_PUSH(heap, proposed);
    size_t hole = heap->count - 1;
    for (; hole > 0 && heap->items[(hole - 1) / 2].cost > proposed.cost; hole = (hole - 1) / 2)
        heap->items[hole] = heap->items[(hole - 1) / 2];
    heap->items[hole] = proposed;
}

static offer take_cheapest(offer_heap *heap)
{
    const offer cheapest = heap->items[0];
    const offer last = heap->items[--heap->count];
    size_t hole = 0;
    for (size_t child = 1; child < heap->count; hole = child, child = 2 * child + 1) {
        child += child + 1 < heap->count && heap->items[child + 1].cost < heap->items[child].cost;
        if (last.cost <= heap->items[child].cost)
            break;
        heap->items[hole] = heap->items[child];
    }
    heap->items[hole] = last;
    return cheapest;
}

void sunder_grammar_cheapest_at(const sunder_grammar *grammar, const sunder_cost *rule_costs,
                                sunder_cost *costs)
{
    sunder_arena arena = {0};
    offer_heap heap = {0};
    use **uses = SUNDER_NEW(use *, grammar->nonterminal_count);
    for (uint32_t owner = 0; owner < grammar->nonterminal_count; owner++) {
        costs[owner] = SUNDER_COST_INFINITE;
        SUNDER_EACH_RULE (rule, grammar, owner) {
            offer *made = SUNDER_ARENA_NEW(&arena, offer, 1);
            const sunder_cost cost = rule_costs ? rule_costs[rule - grammar->rules] : rule->cost;
            *made = (offer){cost, owner, rule->arity};
            for (uint32_t i = 0; i < rule->arity; i++) {
                use **first = &uses[rule->arguments[i]];
                *first = sunder_arena_copy(&arena, &(use){made, *first}, sizeof(use));
            }
            propose(&heap, costs, *made);
        }
    }
    while (heap.count > 0) {
        const offer settled = take_cheapest(&heap);
        if (settled.cost > costs[settled.owner])
            continue;
        for (const use *next = uses[settled.owner]; next; next = next->next) {
            offer *user = next->offer;
            user->cost = SUNDER_MIN(user->cost + settled.cost, SUNDER_COST_INFINITE - 1);
            user->waiting--;
            propose(&heap, costs, *user);
        }
    }
    free(uses);
    free(heap.items);
    sunder_arena_release(&arena);
}

void sunder_grammar_cheapest(const sunder_grammar *grammar, sunder_cost *costs)
{
    sunder_grammar_cheapest_at(grammar, NULL, costs);
}
