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

/* Returns how much of the `available` memory they take. */
static size_t plan_outings(sunder_pacer *pacer, const sunder_share *share, size_t available)
{
    const sunder_problem *problem = pacer->judge->problem;
    size_t taken = 0;
    pacer->outings = SUNDER_NEW(sunder_outing, problem->scout_count);
    for (uint32_t i = 0; i < problem->scout_count; i++) {
        const sunder_scout *scout = &problem->scouts[i];
        const size_t memory = (size_t)(scout->part * 0.8 * (double)available);
        pacer->outings[i] = (sunder_outing){
            .scout = *scout,
            .mission = {pacer->judge, memory, share->index, SUNDER_MAX(share->count, 1)},
        };
        pacer->trust += scout->part;
        taken += memory;
    }
    return taken;
}

size_t sunder_pacer_init(sunder_pacer *pacer, sunder_judge *judge, const sunder_share *share)
{
    const double part = sunder_deduction_part(judge->problem);
    *pacer = (sunder_pacer){
        .judge = judge,
        .part = share->index < DEDUCING_SHARES ? part : 0,
        .style = share->index,
    };
    /* Deduction is served first: with less memory it would lose answers, and not just time. */
    const size_t memory = judge->problem->settings.memory;
    pacer->memory = SUNDER_MIN((size_t)(part * 0.8 * (double)memory), MOST_MEMORY);
    return pacer->memory + plan_outings(pacer, share, memory - pacer->memory);
}

static void end_deduction(sunder_pacer *pacer)
{
    sunder_deducer_free(pacer->deducer);
    pacer->deducer = NULL;
    pacer->part = 0;
}

static void end_outing(sunder_outing *outing)
{
    if (outing->state)
        outing->scout.table.destroy(outing->state);
    outing->state = NULL;
    outing->scout.part = 0;
}

void sunder_pacer_release(sunder_pacer *pacer)
{
    end_deduction(pacer);
    for (uint32_t i = 0; i < pacer->judge->problem->scout_count; i++)
        end_outing(&pacer->outings[i]);
    free(pacer->outings);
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
        end_deduction(pacer);
}

/* The scout that is furthest behind, if together they are behind their part of the work. */
static sunder_outing *most_overdue(sunder_pacer *pacer)
{
    sunder_outing *chosen = NULL;
    for (uint32_t i = 0; i < pacer->judge->problem->scout_count; i++) {
        sunder_outing *each = &pacer->outings[i];
        if (each->scout.part > 0 && pacer->work >= each->scout.head_start &&
            (!chosen ||
             (double)each->work * chosen->scout.part < (double)chosen->work * each->scout.part))
            chosen = each;
    }
    return (double)pacer->scouting_work <= pacer->trust * (double)pacer->work ? chosen : NULL;
}

static void scout(sunder_pacer *pacer, sunder_outing *outing, uint64_t *programs, uint64_t limit)
{
    const sunder_scout_table *table = &outing->scout.table;
    if (!outing->state)
        outing->state = table->create(outing->scout.context, &outing->mission);
    const uint64_t work = outing->state ? table->advance(outing->state, programs, limit) : 0;
    outing->work += work;
    pacer->work += work;
    pacer->scouting_work += work;
    if (work == 0)
        end_outing(outing);
}

bool sunder_pacer_takes_turn(sunder_pacer *pacer, sunder_cost floor, uint64_t *programs,
                             uint64_t limit)
{
    if (should_settle(pacer, floor)) {
        sunder_judge_settle(pacer->judge);
        return true;
    }
    sunder_outing *outing = most_overdue(pacer);
    if (outing) {
        if (*programs < limit)
            scout(pacer, outing, programs, limit);
        return true;
    }
    const double unguided = (double)(pacer->work - pacer->scouting_work);
    const double head_start =
        HEAD_START + (double)HEAD_START_PER_RULE * pacer->judge->problem->grammar->rule_count;
    if ((double)pacer->deduction_work < pacer->part * (unguided - head_start)) {
        deduce(pacer);
        return true;
    }
    pacer->work += METHOD_WORK;
    return false;
}
