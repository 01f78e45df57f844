#include "search/pacer.h"

#include <math.h>

#include "search/deduce/conditional.h"

enum {
    /* Of one advance of a method. */
    METHOD_WORK = 8000,
    /* Easy tasks are over before deduction has set up, which takes longer on a large grammar. */
    HEAD_START = 40 * METHOD_WORK,
    HEAD_START_PER_RULE = 4000,
    /* Further shares would mostly repeat what these deduce. */
    DEDUCING_SHARES = 8,
    MOST_MEMORY = 1 << 30,
    /* With fewer, the branches of a draft may do no more than restate the examples. */
    EXAMPLES_PER_BRANCH = 3,
};

/* The larger a draft, the likelier that it fits by special cases, and that a smaller one exists. */
static const double PATIENCE_PER_SQUARED_NODE = 4e4;
static const double MOST_PATIENCE = 1.5e8;
static const double WARINESS = 12;
static const double PATIENCE_FOR_SPECIAL_CASES = 1.5e9;
static const double PATIENCE_FOR_RIVALS = 3e7;
static const double PATIENCE_FOR_GAPS = 3e8;

size_t sunder_pacer_init(sunder_pacer *pacer, sunder_judge *judge, uint32_t share)
{
    const double part = sunder_deduction_part(judge->problem);
    *pacer = (sunder_pacer){
        .judge = judge,
        .part = share < DEDUCING_SHARES ? part : 0,
        .memory =
            SUNDER_MIN((size_t)(part * 0.8 * (double)judge->problem->settings.memory), MOST_MEMORY),
        .style = share,
    };
    return pacer->memory;
}

void sunder_pacer_release(sunder_pacer *pacer)
{
    sunder_deducer_free(pacer->deducer);
    pacer->deducer = NULL;
    pacer->part = 0;
}

static uint32_t count_conditionals(const sunder_judge *judge)
{
    uint32_t count = 0;
    sunder_conditional unused;
    for (size_t i = 0; i < judge->draft.derivation.count; i++)
        count += sunder_conditional_of(judge->problem->grammar, judge->draft.derivation.items[i],
                                       &unused);
    return count;
}

static double patience(const sunder_judge *judge)
{
    const double nodes = (double)judge->draft.derivation.count;
    double for_size = fmin(PATIENCE_PER_SQUARED_NODE * nodes * nodes, MOST_PATIENCE);
    const uint32_t branches = 1 + (judge->problem->settings.wary ? count_conditionals(judge) : 0);
    if (branches > 1)
        for_size *= WARINESS;
    if (branches > 1 && judge->problem->examples.count < EXAMPLES_PER_BRANCH * branches)
        for_size = fmax(for_size, PATIENCE_FOR_SPECIAL_CASES);
    if (judge->problem->examples.open_count == 0)
        return for_size;
    return for_size + (judge->draft.find.gaps ? PATIENCE_FOR_GAPS : PATIENCE_FOR_RIVALS);
}

static bool should_settle(sunder_pacer *pacer, sunder_cost floor)
{
    const sunder_judge *judge = pacer->judge;
    const sunder_find *draft = &judge->draft.find;
    if (!draft->program || draft->solution || judge->problem->settings.solutions)
        return false;
    if (!pacer->drafted_at)
        pacer->drafted_at = pacer->work;
    const bool cheapest = floor >= draft->order && judge->problem->examples.open_count == 0;
    return cheapest || (double)pacer->work > 1.25 * (double)pacer->drafted_at + patience(judge);
}

static void deduce(sunder_pacer *pacer)
{
    if (!pacer->deducer)
        pacer->deducer = sunder_deducer_new(pacer->judge, pacer->memory, pacer->style);
    const uint64_t work = sunder_deducer_advance(pacer->deducer);
    pacer->work += work;
    pacer->deduction_work += work;
    if (work == 0)
        sunder_pacer_release(pacer);
}

bool sunder_pacer_takes_turn(sunder_pacer *pacer, sunder_cost floor)
{
    if (should_settle(pacer, floor)) {
        sunder_judge_settle(pacer->judge);
        return true;
    }
    const double head_start =
        HEAD_START + (double)HEAD_START_PER_RULE * pacer->judge->problem->grammar->rule_count;
    if ((double)pacer->deduction_work < pacer->part * ((double)pacer->work - head_start)) {
        deduce(pacer);
        return true;
    }
    pacer->work += METHOD_WORK;
    return false;
}
