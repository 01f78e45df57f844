#include "search/core.h"

#include <stdlib.h>

#include "grammar/body.h"
#include "search/inverse/inverse.h"

/* A primitive with several ways only guesses its argument. */
static bool find_only_way(const sunder_rule *rule, sunder_way *way)
{
    sunder_ways ways = {0};
    if (rule->arity == 1 && sunder_rule_callee(rule) && rule->head->primitive->arity == 1)
        sunder_ways_of(rule->head->primitive, &ways);
    if (ways.count == 1)
        *way = ways.items[0];
    free(ways.items);
    return ways.count == 1;
}

/* Returns false if more than one value meets the want. */
static bool pin_down(const sunder_want *want, sunder_arena *arena, sunder_value *value)
{
    if (want->kind == SUNDER_WANT_LIST)
        value->list = sunder_arena_copy(arena, &want->list, sizeof want->list);
    else if (want->kind == SUNDER_WANT_STRING)
        value->string = sunder_arena_copy(arena, &want->text, sizeof want->text);
    else if (sunder_want_is_integer(want))
        value->bits = want->base;
    else
        return false;
    return true;
}

/* Makes the outputs those that the argument of the non-terminal's only rule must give. */
static bool peel(sunder_core *core, const sunder_grammar *grammar, uint32_t *nonterminal)
{
    const sunder_nonterminal *outer = &grammar->nonterminals[*nonterminal];
    sunder_way way;
    if (outer->rule_count != 1 || !find_only_way(&grammar->rules[outer->first_rule], &way))
        return false;
    const sunder_rule *rule = &grammar->rules[outer->first_rule];
    sunder_example *items =
        sunder_arena_copy(&core->arena, core->examples.items, core->examples.count * sizeof *items);
    for (uint32_t i = 0; i < core->examples.count; i++) {
        const sunder_want result = sunder_want_equal(outer->type, items[i].output);
        const sunder_inversion in = {.result = &result,
                                     .type = outer->type,
                                     .way = &way,
                                     .primitive = rule->head->primitive,
                                     .arena = &core->arena};
        sunder_want argument;
        if (!way.invert(&in, &argument) || !pin_down(&argument, &core->arena, &items[i].output))
            return false;
    }
    core->examples.items = items;
    SUNDER_PUSH(&core->wrappers, outer->first_rule);
    *nonterminal = rule->arguments[0];
    return true;
}

bool sunder_core_init(sunder_core *core, const sunder_problem *problem)
{
    *core = (sunder_core){.examples = problem->examples,
                          .scouts = problem->scouts,
                          .scout_count = problem->scout_count};
    const sunder_grammar *whole = problem->grammar;
    uint32_t inside = SUNDER_START;
    while (peel(core, whole, &inside))
        continue;
    if (core->wrappers.count == 0)
        return false;
    core->grammar = sunder_grammar_of_part(whole, inside, &core->arena, &core->origins);
    core->grammar.rider = whole->rider;
    core->grammar.rider_size = whole->rider_size;
    core->examples.type = core->grammar.type;
    return true;
}

void sunder_core_release(sunder_core *core)
{
    free(core->wrappers.items);
    sunder_arena_release(&core->arena);
}
