#include "search/core.h"

#include <stdlib.h>

#include "grammar/body.h"
#include "lang/interpret.h"
#include "search/bucket/layout.h"
#include "search/inverse/inverse.h"

enum {
    MOST_FIXED_NODES = 256
};

/* A call around the rest of the program. Its other argument, if it has one, is a fixed term. */
typedef struct wrapper {
    sunder_call_around call;
    sunder_way way;
    sunder_derivation fixed;
} wrapper;

/* Appends the non-terminal's program. Returns false if it has several, or a huge one. */
static bool spell_only_program(const sunder_grammar *grammar, uint32_t nonterminal,
                               sunder_derivation *out)
{
    const uint32_t number = grammar->nonterminals[nonterminal].first_rule;
    if (grammar->nonterminals[nonterminal].rule_count != 1 || out->count == MOST_FIXED_NODES)
        return false;
    SUNDER_PUSH(out, number);
    for (uint32_t i = 0; i < grammar->rules[number].arity; i++)
        if (!spell_only_program(grammar, grammar->rules[number].arguments[i], out))
            return false;
    return true;
}

static bool find_hole(const sunder_grammar *grammar, const sunder_rule *rule, wrapper *outer)
{
    if (!sunder_rule_callee(rule) || rule->head->primitive->arity != rule->arity || rule->arity > 2)
        return false;
    outer->call.primitive = rule->head->primitive;
    for (uint32_t i = 0; i < rule->arity; i++)
        outer->call.types[i] = grammar->nonterminals[rule->arguments[i]].type;
    for (uint32_t i = 0; rule->arity == 2 && i < 2; i++) {
        outer->call.hole = 1 - i;
        outer->fixed.count = 0;
        if (spell_only_program(grammar, rule->arguments[i], &outer->fixed))
            return true;
    }
    return rule->arity == 1;
}

/* A primitive with several ways to the hole only guesses it. */
static bool find_only_way(wrapper *outer)
{
    sunder_ways ways = {0};
    sunder_ways_of(outer->call.primitive, &ways);
    uint32_t count = 0;
    for (size_t i = 0; i < ways.count; i++)
        if (sunder_way_reaches(&ways.items[i], outer->call.primitive, outer->call.hole)) {
            outer->way = ways.items[i];
            count++;
        }
    free(ways.items);
    return count == 1;
}

/* Returns false if more than one value meets the want. But a list that begins with as many items
 * as the longest input has is taken to end there. */
static bool pin_down(const sunder_want *want, sunder_core *core, sunder_example *example)
{
    if (want->kind == SUNDER_WANT_LIST ||
        (want->kind == SUNDER_WANT_BEGINNING &&
         want->list.length == sunder_longest_input(core->examples.type, example)))
        example->output.list = sunder_arena_copy(&core->arena, &want->list, sizeof want->list);
    else if (want->kind == SUNDER_WANT_STRING)
        example->output.string = sunder_arena_copy(&core->arena, &want->text, sizeof want->text);
    else if (sunder_want_is_integer(want))
        example->output.bits = want->base;
    else
        return false;
    return true;
}

/* Makes the outputs those that the hole must give. */
static bool undo(sunder_core *core, const sunder_grammar *grammar, wrapper *outer)
{
    sunder_arena *arena = &core->arena;
    sunder_call_around *call = &outer->call;
    const sunder_term *fixed =
        outer->fixed.count ? sunder_grammar_term(grammar, outer->fixed.items, arena) : NULL;
    sunder_example *items =
        sunder_arena_copy(arena, core->examples.items, core->examples.count * sizeof *items);
    for (uint32_t i = 0; i < core->examples.count; i++) {
        sunder_machine machine = {.arena = arena, .steps = SUNDER_INVERSE_STEPS};
        sunder_want want = sunder_want_equal(call->type, items[i].output);
        if ((fixed && !sunder_evaluate(&machine, fixed, items[i].inputs,
                                       &call->arguments[1 - call->hole])) ||
            !sunder_invert_call(&outer->way, call, arena, &want) ||
            !pin_down(&want, core, &items[i]))
            return false;
    }
    core->examples.items = items;
    return true;
}

/* Moves from the non-terminal to the hole of its only rule. */
static bool peel(sunder_core *core, const sunder_grammar *grammar, uint32_t *nonterminal)
{
    const sunder_nonterminal *whole = &grammar->nonterminals[*nonterminal];
    if (whole->rule_count != 1)
        return false;
    const sunder_rule *rule = &grammar->rules[whole->first_rule];
    wrapper outer = {.call.type = whole->type};
    const bool undone =
        find_hole(grammar, rule, &outer) && find_only_way(&outer) && undo(core, grammar, &outer);
    if (undone) {
        SUNDER_PUSH(&core->before, whole->first_rule);
        if (outer.call.hole == 1)
            sunder_derivation_append(&core->before, outer.fixed.items, outer.fixed.count);
        for (size_t i = outer.fixed.count; outer.call.hole == 0 && i-- > 0;)
            SUNDER_PUSH(&core->after, outer.fixed.items[i]);
        *nonterminal = rule->arguments[outer.call.hole];
    }
    free(outer.fixed.items);
    return undone;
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
    if (core->before.count == 0)
        return false;
    core->grammar = sunder_grammar_of_part(whole, inside, &core->arena, &core->origins);
    core->grammar.rider = whole->rider;
    core->grammar.rider_size = whole->rider_size;
    core->examples.type = core->grammar.type;
    return true;
}

void sunder_core_release(sunder_core *core)
{
    free(core->before.items);
    free(core->after.items);
    sunder_arena_release(&core->arena);
}
