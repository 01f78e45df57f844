#include "grammar/sqrt_mass.h"

#include <math.h>
#include <stdlib.h>

#include "grammar/logarithm.h"

double sunder_rule_sqrt_mass(const sunder_rule *rule, const double *masses)
{
    double mass = -sunder_cost_bits(rule->cost) / 2;
    for (uint32_t i = 0; i < rule->arity; i++)
        mass += masses[rule->arguments[i]];
    return mass;
}

double sunder_prefix_sqrt_part(const sunder_prefix *prefix, const double *masses)
{
    const sunder_rule as_rule = {NULL, prefix->holes, prefix->hole_count, prefix->cost};
    return sunder_exp2(fmin(sunder_rule_sqrt_mass(&as_rule, masses) - masses[SUNDER_START], 0));
}

static double sum_of_rules(const sunder_grammar *grammar, uint32_t owner, const double *masses)
{
    double largest = -INFINITY;
    SUNDER_EACH_RULE (rule, grammar, owner)
        largest = fmax(largest, sunder_rule_sqrt_mass(rule, masses));
    if (isinf(largest))
        return largest;
    double sum = 0;
    SUNDER_EACH_RULE (rule, grammar, owner)
        sum += sunder_exp2(sunder_rule_sqrt_mass(rule, masses) - largest);
    return largest + sunder_log2(sum);
}

double *sunder_grammar_sqrt_masses(const sunder_grammar *grammar)
{
    uint32_t *order = sunder_grammar_bottom_up(grammar);
    if (!order)
        return NULL;
    double *masses = SUNDER_NEW(double, grammar->nonterminal_count);
    for (uint32_t i = 0; i < grammar->nonterminal_count; i++)
        masses[order[i]] = sum_of_rules(grammar, order[i], masses);
    free(order);
    return masses;
}
