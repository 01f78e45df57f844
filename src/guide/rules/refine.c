#include "guide/rules/refine.h"

#include "guide/placement.h"

typedef struct choice {
    const sunder_grammar *grammar;
    const sunder_topic *heads;
    const bool *chosen;
} choice;

static uint64_t slot_below(const void *context, uint64_t above, uint32_t number, uint32_t position)
{
    const choice *c = context;
    const sunder_rule *rule = &c->grammar->rules[number];
    const bool is_lambda = rule->head->kind == SUNDER_TERM_LAMBDA;
    return c->chosen && c->chosen[number] && (!is_lambda || above != SUNDER_SLOT_ANY)
               ? sunder_slot_below(above, rule, c->heads[number], position)
               : SUNDER_SLOT_ANY;
}

sunder_refined sunder_refine_by_slot(const sunder_grammar *grammar, const sunder_topic *heads,
                                     const bool *chosen)
{
    const sunder_slotting slotting = {
        .root = SUNDER_SLOT_ROOT,
        .anywhere = SUNDER_SLOT_ANY,
        .below = slot_below,
        .context = &(choice){grammar, heads, chosen},
        .by_parent = true,
        .most_rules = chosen ? SUNDER_MAX_RULES : SIZE_MAX,
    };
    const sunder_placed placed = sunder_place(grammar, &slotting);
    if (!placed.guided.grammar)
        return sunder_refine_by_slot(grammar, heads, NULL);
    const uint32_t count = placed.guided.grammar->nonterminal_count;
    const sunder_refined refined = {placed.guided, SUNDER_NEW(sunder_context, count)};
    for (uint32_t i = 0; i < count; i++) {
        const sunder_placement at = placed.placements[i];
        refined.contexts[i] = sunder_context_of(grammar, (uint32_t)at.nonterminal, at.slot);
    }
    free(placed.placements);
    return refined;
}
