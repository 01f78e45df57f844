#include "search/cheapest.h"

#include <string.h>

static sunder_cost complete(sunder_cost cost, const uint32_t *holes, uint32_t count,
                            const sunder_cost *costs)
{
    for (uint32_t i = 0; i < count; i++)
        cost = SUNDER_MIN(cost + costs[holes[i]], SUNDER_COST_INFINITE - 1);
    return cost;
}

sunder_cost sunder_prefix_cheapest(const sunder_prefix *prefix, const sunder_cost *costs)
{
    return complete(prefix->cost, prefix->holes, prefix->hole_count, costs);
}

/* An argument that is cheaper than its owner cannot lead back to it. One that costs the same can,
 * unless it had its rule chosen earlier. */
static bool may_choose(const sunder_rule *rule, uint32_t owner, const sunder_cost *costs,
                       const uint32_t *chosen)
{
    for (uint32_t i = 0; i < rule->arity; i++) {
        uint32_t argument = rule->arguments[i];
        if (costs[argument] >= costs[owner] && chosen[argument] == SUNDER_NO_RULE)
            return false;
    }
    return complete(rule->cost, rule->arguments, rule->arity, costs) == costs[owner];
}

uint32_t *sunder_cheapest_rules(const sunder_grammar *grammar, const sunder_cost *costs)
{
    uint32_t *chosen = SUNDER_NEW(uint32_t, grammar->nonterminal_count);
    memset(chosen, 0xff, grammar->nonterminal_count * sizeof *chosen);
    /* Arguments mostly have higher numbers than their owners, so one pass back does nearly all. */
    for (bool changed = true; changed;) {
        changed = false;
        for (uint32_t owner = grammar->nonterminal_count; owner-- > 0;)
            SUNDER_EACH_RULE (rule, grammar, owner) {
                if (chosen[owner] != SUNDER_NO_RULE)
                    break;
                if (may_choose(rule, owner, costs, chosen)) {
                    chosen[owner] = (uint32_t)(rule - grammar->rules);
                    changed = true;
                }
            }
    }
    return chosen;
}
