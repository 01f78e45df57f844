#include "grammar/balance.h"

#include <stdlib.h>
#include <string.h>

#include "grammar/logarithm.h"
#include "grammar/sqrt_mass.h"
#include "grammar/tally.h"

/* Finer than the splitter's grid, so that what its rounding hides shows here. */
enum {
    STEPS = 1024
};

static const double first_mark = 1e6;
static const double last_mark = 1e12;

static sunder_measure new_measure(sunder_balance_report *report, uint32_t shares)
{
    double *amounts = SUNDER_ARENA_NEW(&report->arena, double, shares);
    return (sunder_measure){.shares = memset(amounts, 0, shares * sizeof *amounts)};
}

static void sum_up(sunder_measure *measure, uint32_t shares)
{
    double largest = 0;
    for (uint32_t i = 0; i < shares; i++) {
        measure->total += measure->shares[i];
        largest = SUNDER_MAX(largest, measure->shares[i]);
    }
    measure->evenness = largest > 0 ? measure->total / shares / largest : 1;
}

static void measure_masses(sunder_balance_report *report, const sunder_grammar *grammar,
                           const sunder_split *split)
{
    double *masses = sunder_grammar_sqrt_masses(grammar);
    report->probability = new_measure(report, split->count);
    if (masses)
        report->sqrt_mass = new_measure(report, split->count);
    for (uint32_t i = 0; i < split->count; i++) {
        for (uint32_t j = 0; j < split->shares[i].count; j++) {
            const sunder_prefix *prefix = &split->shares[i].items[j];
            report->probability.shares[i] += sunder_exp2(-sunder_cost_bits(prefix->cost));
            if (masses)
                report->sqrt_mass.shares[i] += sunder_prefix_sqrt_part(prefix, masses);
        }
    }
    sum_up(&report->probability, split->count);
    if (masses)
        sum_up(&report->sqrt_mass, split->count);
    free(masses);
}

static void measure_counts(sunder_balance_report *report, const sunder_grammar *grammar,
                           const sunder_split *split)
{
    sunder_tally *tally = sunder_tally_new(grammar, STEPS, SUNDER_ROUND_NEAREST, last_mark);
    uint32_t steps[SUNDER_BALANCE_LEVELS];
    double mark = first_mark;
    for (uint32_t i = 0; i < SUNDER_BALANCE_LEVELS; i++, mark *= 10) {
        const uint32_t step = sunder_tally_step(tally, mark);
        if (i > 0 && step == steps[report->level_count - 1])
            continue;
        steps[report->level_count] = step;
        report->levels[report->level_count++] = (sunder_balance_level){
            sunder_tally_cost(tally, step), new_measure(report, split->count)};
    }
    for (uint32_t i = 0; i < split->count; i++) {
        for (uint32_t j = 0; j < split->shares[i].count; j++) {
            double counts[SUNDER_BALANCE_LEVELS];
            sunder_tally_prefix(tally, &split->shares[i].items[j], steps, report->level_count,
                                counts);
            for (uint32_t level = 0; level < report->level_count; level++)
                report->levels[level].programs.shares[i] += counts[level];
        }
    }
    for (uint32_t level = 0; level < report->level_count; level++)
        sum_up(&report->levels[level].programs, split->count);
    sunder_tally_free(tally);
}

sunder_balance_report *sunder_split_measure(const sunder_grammar *grammar,
                                            const sunder_split *split)
{
    sunder_balance_report *report = SUNDER_NEW(sunder_balance_report, 1);
    measure_masses(report, grammar, split);
    measure_counts(report, grammar, split);
    return report;
}

void sunder_balance_report_free(sunder_balance_report *report)
{
    if (report)
        sunder_arena_release(&report->arena);
    free(report);
}
