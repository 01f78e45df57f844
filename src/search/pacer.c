#include "search/pacer.h"

#include <math.h>

#include "search/deduce/conditional.h"

enum {
    /* Of one advance of a method. */
    METHOD_WORK = 8000,
    /* The easiest tasks are over before deduction has set up. */
    HEAD_START = 40 * METHOD_WORK,
    /* Further shares would mostly repeat what these deduce. */
    DEDUCING_SHARES = 8,
    MOST_MEMORY = 1 << 30,
};

/* The larger a draft, the likelier that it fits by special cases, and that a smaller one exists. */
static const double PATIENCE_PER_SQUARED_NODE = 4e4;
static const double MOST_PATIENCE = 1.5e8;
static const double WARINESS = 12;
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

static bool has_conditional(const sunder_judge *judge)
{
    sunder_conditional unused;
    for (size_t i = 0; i < judge->draft.derivation.count; i++)
        if (sunder_conditional_of(judge->problem->grammar, judge->draft.derivation.items[i],
                                  &unused))
            return true;
    return false;
}

static double patience(const sunder_judge *judge)
{
    const double nodes = (double)judge->draft.derivation.count;
    double for_size = fmin(PATIENCE_PER_SQUARED_NODE * nodes * nodes, MOST_PATIENCE);
    if (judge->problem->settings.wary && has_conditional(judge))
        for_size *= WARINESS;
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
    if ((double)pacer->deduction_work < pacer->part * ((double)pacer->work - HEAD_START)) {
        deduce(pacer);
        return true;
    }
    pacer->work += METHOD_WORK;
    return false;
}
