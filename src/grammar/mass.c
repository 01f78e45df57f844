#include "grammar/mass.h"

#include <assert.h>
#include <stdlib.h>

#include "grammar/logarithm.h"

/* Returns what was taken off each rule's cost: −log2 of their total probability. */
static sunder_cost normalise_rules(sunder_grammar *grammar, uint32_t nonterminal)
{
    sunder_cost least = SUNDER_COST_INFINITE;
    SUNDER_EACH_RULE (rule, grammar, nonterminal)
        least = SUNDER_MIN(least, rule->cost);
    double sum = 0;
    SUNDER_EACH_RULE (rule, grammar, nonterminal)
        sum += sunder_exp2(sunder_cost_bits(least - rule->cost));
    const sunder_cost total = least - sunder_cost_of_bits(sunder_log2(SUNDER_MAX(sum, 1)));
    SUNDER_EACH_RULE (rule, grammar, nonterminal)
        rule->cost -= total;
    return total;
}

void sunder_grammar_normalise(sunder_grammar *grammar)
{
    for (uint32_t i = 0; i < grammar->nonterminal_count; i++)
        normalise_rules(grammar, i);
}

/* What a non-terminal's rules give up, the rules that use it take on, so only the start's part
 * leaves a whole program. */
void sunder_grammar_condition(sunder_grammar *grammar)
{
    uint32_t *order = sunder_grammar_bottom_up(grammar);
    assert(order);
    sunder_cost *totals = SUNDER_NEW(sunder_cost, grammar->nonterminal_count);
    for (uint32_t i = 0; i < grammar->nonterminal_count; i++) {
        SUNDER_EACH_RULE (rule, grammar, order[i])
            for (uint32_t j = 0; j < rule->arity; j++)
                rule->cost =
                    SUNDER_MIN(rule->cost + totals[rule->arguments[j]], SUNDER_COST_INFINITE);
        totals[order[i]] = normalise_rules(grammar, order[i]);
    }
    free(totals);
    free(order);
}
