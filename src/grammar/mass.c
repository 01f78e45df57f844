#include "grammar/mass.h"

#include <stdlib.h>

#include "grammar/logarithm.h"

enum {
    MOST_ROUNDS = 1000
};

/* `totals` gives the cost of each non-terminal as an argument; NULL leaves the arguments out. */
static sunder_cost cost_with(const sunder_rule *rule, const sunder_cost *totals)
{
    sunder_cost cost = rule->cost;
    for (uint32_t i = 0; totals && i < rule->arity; i++)
        cost = SUNDER_MIN(cost + totals[rule->arguments[i]], SUNDER_COST_INFINITE);
    return cost;
}

/* −log2 of the total probability of its rules. */
static sunder_cost total_of(const sunder_grammar *grammar, uint32_t nonterminal,
                            const sunder_cost *totals)
{
    sunder_cost least = SUNDER_COST_INFINITE;
    SUNDER_EACH_RULE (rule, grammar, nonterminal)
        least = SUNDER_MIN(least, cost_with(rule, totals));
    double sum = 0;
    SUNDER_EACH_RULE (rule, grammar, nonterminal)
        sum += sunder_exp2(sunder_cost_bits(least - cost_with(rule, totals)));
    return least - sunder_cost_of_bits(sunder_log2(SUNDER_MAX(sum, 1)));
}

static void rescale_one(sunder_grammar *grammar, uint32_t nonterminal, const sunder_cost *totals)
{
    const sunder_cost total = total_of(grammar, nonterminal, totals);
    SUNDER_EACH_RULE (rule, grammar, nonterminal)
        rule->cost = cost_with(rule, totals) - total;
}

static void rescale(sunder_grammar *grammar, const sunder_cost *totals)
{
    for (uint32_t i = 0; i < grammar->nonterminal_count; i++)
        rescale_one(grammar, i, totals);
}

void sunder_nonterminal_normalise(sunder_grammar *grammar, uint32_t nonterminal)
{
    rescale_one(grammar, nonterminal, NULL);
}

void sunder_grammar_normalise(sunder_grammar *grammar)
{
    rescale(grammar, NULL);
}

/* Starts from the cheapest programs alone, and takes in deeper ones with each round. */
static void approach_totals(const sunder_grammar *grammar, sunder_cost *totals)
{
    sunder_grammar_cheapest(grammar, totals);
    bool fell = true;
    for (int round = 0; fell && round < MOST_ROUNDS; round++) {
        fell = false;
        for (uint32_t i = grammar->nonterminal_count; i-- > 0;) {
            const sunder_cost total = total_of(grammar, i, totals);
            fell |= total < totals[i];
            totals[i] = SUNDER_MIN(totals[i], total);
        }
    }
}

/* What a non-terminal's rules give up, the rules that use it take on, so only the start's part
 * leaves a whole program. */
void sunder_grammar_condition(sunder_grammar *grammar)
{
    uint32_t *order = sunder_grammar_bottom_up(grammar);
    sunder_cost *totals = SUNDER_NEW(sunder_cost, grammar->nonterminal_count);
    for (uint32_t i = 0; order && i < grammar->nonterminal_count; i++)
        totals[order[i]] = total_of(grammar, order[i], totals);
    if (!order)
        approach_totals(grammar, totals);
    rescale(grammar, totals);
    free(totals);
    free(order);
}
