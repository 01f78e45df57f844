#include "grammar/refiner.h"

#include <stdlib.h>

static uint32_t nonterminal_for(sunder_refiner *r, uint32_t original, const sunder_demands *demands)
{
    r->key.count = 0;
    SUNDER_PUSH(&r->key, original);
    for (size_t i = 0; i < demands->count; i++)
        SUNDER_PUSH(&r->key, demands->items[i]);
    if (r->sorts)
        sunder_sort_numbers(r->key.items + 1, demands->count);
    r->work += r->key.count;
    const uint32_t number = 1 + sunder_sets_intern(&r->places, r->key.items, r->key.count);
    if (number == r->builder.nonterminals.count)
        sunder_builder_nonterminal(&r->builder, r->grammar->nonterminals[original]);
    return number;
}

static void add_rule(sunder_refiner *r, uint32_t owner)
{
    uint32_t arguments[SUNDER_MAX_ARITY];
    sunder_rule rule = *r->rule;
    for (uint32_t i = 0; i < rule.arity; i++)
        arguments[i] = nonterminal_for(r, rule.arguments[i], &r->passed[i]);
    rule.arguments = arguments;
    sunder_builder_rule(&r->builder, owner, rule);
}

static bool has_room(const sunder_refiner *r)
{
    sunder_error unused;
    return r->work < r->most_work && sunder_builder_has_room(&r->builder, 0, &unused);
}

/* Adds a rule for each way to meet the demands from `next` on. */
static void meet(sunder_refiner *r, uint32_t owner, size_t next)
{
    for (; next < r->demands.count && has_room(r); next++) {
        sunder_fact open = {0};
        const sunder_finding found = r->judge(r, next, &open);
        for (int truth = 0; found == SUNDER_UNDECIDED && truth < 2; truth++) {
            SUNDER_PUSH(&r->passed[open.child], sunder_demand(open.claim, truth));
            meet(r, owner, next);
            r->passed[open.child].count--;
        }
        if (found != (sunder_demand_truth(r->demands.items[next]) ? SUNDER_PROVED : SUNDER_REFUTED))
            return;
    }
    add_rule(r, owner);
}

static void add_rules(sunder_refiner *r, uint32_t owner, uint32_t original, sunder_set demands)
{
    r->demands = demands;
    SUNDER_EACH_RULE (rule, r->grammar, original) {
        r->rule = rule;
        if (r->take_rule)
            r->take_rule(r);
        meet(r, owner, 0);
    }
}

void sunder_refiner_admit(sunder_refiner *refiner, const sunder_demands *demands)
{
    if (refiner->builder.nonterminals.count == 0)
        sunder_builder_nonterminal(&refiner->builder, refiner->grammar->nonterminals[SUNDER_START]);
    add_rules(refiner, SUNDER_START, SUNDER_START, (sunder_set){demands->items, demands->count});
}

sunder_grammar *sunder_refiner_finish(sunder_refiner *refiner)
{
    for (uint32_t i = 0; i < refiner->places.all.count && has_room(refiner); i++) {
        const sunder_set place = refiner->places.all.items[i];
        add_rules(refiner, 1 + i, place.items[0], (sunder_set){place.items + 1, place.count - 1});
    }
    sunder_grammar *refined =
        has_room(refiner) ? sunder_builder_finish(&refiner->builder, refiner->grammar->type) : NULL;
    sunder_builder_release(&refiner->builder);
    sunder_sets_release(&refiner->places);
    free(refiner->key.items);
    for (uint32_t i = 0; i < SUNDER_MAX_ARITY; i++)
        free(refiner->passed[i].items);
    return refined;
}
