#include "search/bucket/levels.h"

#include <math.h>
#include <stdlib.h>

uint32_t sunder_levels_sum(const sunder_levels *levels, const sunder_rule *rule,
                           const uint32_t *arguments)
{
    uint32_t sum = sunder_rule_level(levels, rule);
    for (uint32_t i = 0; i < rule->arity; i++)
        sum += arguments[rule->arguments[i]];
    return SUNDER_MIN(sum, SUNDER_NEVER);
}

static uint32_t *for_each_nonterminal(const sunder_grammar *grammar, uint32_t level)
{
    uint32_t *levels = SUNDER_NEW(uint32_t, grammar->nonterminal_count);
    for (uint32_t n = 0; n < grammar->nonterminal_count; n++)
        levels[n] = level;
    return levels;
}

/* The level of each non-terminal's cheapest program or, in a finite grammar, of its dearest.
 * Arguments tend to come after their parents, so going backwards settles in a few rounds. */
static uint32_t *extremes(const sunder_levels *levels, bool dearest)
{
    const sunder_grammar *grammar = levels->grammar;
    uint32_t *best = for_each_nonterminal(grammar, dearest ? 0 : SUNDER_NEVER);
    for (bool changed = true; changed;) {
        changed = false;
        for (uint32_t n = grammar->nonterminal_count; n-- > 0;)
            SUNDER_EACH_RULE (rule, grammar, n) {
                uint32_t level = sunder_levels_sum(levels, rule, best);
                if (dearest ? level > best[n] : level < best[n]) {
                    best[n] = level;
                    changed = true;
                }
            }
    }
    return best;
}

static bool shorten_contexts(sunder_levels *levels, const sunder_rule *rule, uint32_t around)
{
    const uint32_t whole = around + sunder_levels_sum(levels, rule, levels->lowest);
    bool changed = false;
    for (uint32_t i = 0; i < rule->arity && whole < SUNDER_NEVER; i++) {
        uint32_t argument = rule->arguments[i];
        if (whole - levels->lowest[argument] < levels->context[argument]) {
            levels->context[argument] = whole - levels->lowest[argument];
            changed = true;
        }
    }
    return changed;
}

static int by_falling_context(const void *left, const void *right, void *contexts)
{
    const uint32_t a = *(const uint32_t *)left;
    const uint32_t b = *(const uint32_t *)right;
    const uint32_t *context = contexts;
    return context[a] != context[b] ? (int)context[b] - (int)context[a] : (int)a - (int)b;
}

/* Lowers the contexts as far as the rules demand, and sorts by them. */
static void settle_contexts(sunder_levels *levels)
{
    const sunder_grammar *grammar = levels->grammar;
    for (bool changed = true; changed;) {
        changed = false;
        for (uint32_t n = 0; n < grammar->nonterminal_count; n++)
            SUNDER_EACH_RULE (rule, grammar, n)
                changed |=
                    shorten_contexts(levels, rule, n == SUNDER_START ? 0 : levels->context[n]);
    }
    for (uint32_t n = 0; n < grammar->nonterminal_count; n++)
        levels->order[n] = n;
    qsort_r(levels->order, grammar->nonterminal_count, sizeof *levels->order, by_falling_context,
            levels->context);
}

void sunder_levels_init(sunder_levels *levels, const sunder_grammar *grammar, sunder_cost unit)
{
    *levels = (sunder_levels){.grammar = grammar, .unit = unit, .highest = SUNDER_NEVER};
    levels->rules = SUNDER_NEW(uint32_t, grammar->rule_count);
    for (uint32_t r = 0; r < grammar->rule_count; r++)
        levels->rules[r] = sunder_level_of(grammar->rules[r].cost, unit);
    levels->lowest = extremes(levels, false);
    levels->context = for_each_nonterminal(grammar, SUNDER_NEVER);
    levels->order = SUNDER_NEW(uint32_t, grammar->nonterminal_count);
    settle_contexts(levels);

    if (sunder_grammar_is_finite(grammar)) {
        uint32_t *dearest = extremes(levels, true);
        levels->highest = dearest[SUNDER_START];
        free(dearest);
    }
}

void sunder_levels_even_out(sunder_levels *levels)
{
    for (uint32_t n = 0; n < levels->grammar->nonterminal_count; n++) {
        const sunder_nonterminal *nonterminal = &levels->grammar->nonterminals[n];
        if (nonterminal->bound == 0 && nonterminal->type->kind != SUNDER_TYPE_FUNCTION)
            levels->context[n] = 1;
    }
    settle_contexts(levels);
}

void sunder_levels_release(sunder_levels *levels)
{
    free(levels->rules);
    free(levels->lowest);
    free(levels->context);
    free(levels->order);
    free(levels->lines.items);
}

static bool lower_offsets(const sunder_levels *levels, double slope, double *offsets)
{
    const sunder_grammar *grammar = levels->grammar;
    bool changed = false;
    for (uint32_t n = grammar->nonterminal_count; n-- > 0;)
        SUNDER_EACH_RULE (rule, grammar, n) {
            double offset = (double)rule->cost - slope * sunder_rule_level(levels, rule);
            for (uint32_t i = 0; i < rule->arity; i++)
                offset += offsets[rule->arguments[i]];
            changed |= offset < offsets[n];
            offsets[n] = fmin(offset, offsets[n]);
        }
    return changed;
}

/* The best offset for a slope is a shortest derivation. There is none if the slope is so steep
 * that some recursion gains on it, and then the rounds do not settle. */
void sunder_levels_bound_costs(sunder_levels *levels)
{
    static const double fractions[] = {1, 0.98, 0.95, 0.9, 0.85, 0.8, 0.7, 0.5, 0.25, 0.1, 0.01};
    const uint32_t count = levels->grammar->nonterminal_count;
    double *offsets = SUNDER_NEW(double, count);
    for (size_t i = 0; i < SUNDER_LENGTH(fractions); i++) {
        const double slope = floor(fractions[i] * (double)levels->unit);
        for (uint32_t n = 0; n < count; n++)
            offsets[n] = INFINITY;
        int rounds_left = 40;
        while (rounds_left > 0 && lower_offsets(levels, slope, offsets))
            rounds_left--;
        if (rounds_left > 0 && isfinite(offsets[SUNDER_START]))
            SUNDER_PUSH(&levels->lines, (sunder_cost_line){slope, offsets[SUNDER_START]});
    }
    free(offsets);
}

sunder_cost sunder_levels_floor(const sunder_levels *levels, uint32_t level)
{
    double bound = 0;
    for (size_t i = 0; i < levels->lines.count; i++)
        bound = fmax(bound, levels->lines.items[i].slope * level + levels->lines.items[i].offset);
    return (sunder_cost)bound;
}
