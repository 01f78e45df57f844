#include "search/bucket/checker.h"

#include <string.h>

enum {
    /* The judge sees the very first programs, whatever they fit, to have a partial answer. */
    ALWAYS_JUDGED = 64,
    /* Another probe pays once one candidate in so many is a false alarm. */
    PACKED_ALARM_RATE = 1000,
    BOXED_ALARM_RATE = 30,
    FEWEST_ALARMS = 32,
};

void sunder_checker_init(sunder_checker *checker, sunder_search *search, sunder_stream *stream)
{
    *checker = (sunder_checker){.search = search,
                                .stream = stream,
                                .false_alarms = SUNDER_NEW(uint64_t, stream->layout->column_count),
                                .programs_before_alarms = search->programs,
                                .counterexample = SUNDER_FITS};
}

void sunder_checker_release(sunder_checker *checker)
{
    sunder_walk_release(&checker->walk);
    sunder_evaluator_release(&checker->evaluator);
    free(checker->result.allocation);
    free(checker->derivation.items);
    free(checker->false_alarms);
}

void sunder_checker_open(sunder_checker *checker, uint32_t level)
{
    sunder_walk_open(&checker->walk, checker->stream,
                     (sunder_level_request){SUNDER_START, level, 1, true});
}

static void count_false_alarm(sunder_checker *checker, uint32_t column)
{
    sunder_stream *stream = checker->stream;
    const uint64_t programs = checker->search->programs - checker->programs_before_alarms;
    const uint64_t alarms = ++checker->false_alarms[column];
    if (alarms < FEWEST_ALARMS ||
        alarms * (stream->layout->packed ? PACKED_ALARM_RATE : BOXED_ALARM_RATE) < programs)
        return;
    for (uint32_t i = stream->probes; i < stream->layout->column_count; i++)
        if (stream->probe_order[i] == column) {
            stream->probe_order[i] = stream->probe_order[stream->probes];
            stream->probe_order[stream->probes++] = column;
            memset(checker->false_alarms, 0, stream->layout->column_count * sizeof(uint64_t));
            checker->programs_before_alarms = checker->search->programs;
            return;
        }
}

static void judge_lane(sunder_checker *checker, uint32_t lane)
{
    const sunder_layout *layout = checker->stream->layout;
    sunder_derivation *derivation = &checker->derivation;
    derivation->count = 0;
    sunder_application_derive(&checker->walk.application, lane, derivation);
    sunder_cost cost = 0;
    for (size_t i = 0; i < derivation->count; i++)
        cost += layout->grammar->rules[derivation->items[i]].cost;

    const bool prune = checker->stream->bank->prune;
    const sunder_cost rounded = checker->walk.request.level * checker->stream->census->levels->unit;
    const uint32_t failed = sunder_judge_try(&checker->search->judge, layout->grammar,
                                             derivation->items, cost, prune ? rounded : cost);
    if (failed == SUNDER_FITS)
        return;
    for (uint32_t c = 0; c < layout->column_count; c++)
        if (layout->columns[c].example == failed) {
            count_false_alarm(checker, c);
            return;
        }
    if (prune)
        checker->counterexample = failed;
}

/* Keeps the lanes that give the column's output. Returns whether there are any. */
static bool probe(sunder_checker *checker, uint32_t column, sunder_mask *lanes,
                  uint32_t block_count)
{
    const sunder_layout *layout = checker->stream->layout;
    const sunder_application *application = &checker->walk.application;
    const sunder_shape *shape = application->shape;
    const sunder_tier *tier = layout->tiers[application->tier];
    const void *target = layout->columns[column].target[application->tier];
    sunder_evaluator *evaluator = &checker->evaluator;
    void *result = sunder_stream_scratch(checker->stream, &checker->result, layout->largest_column);
    const sunder_rows whole = {result, shape->first_row[column + 1] - shape->first_row[column],
                               tier->bits};
    const sunder_rows start = {result, 2, tier->bits};
    /* A list's length and first item reject nearly every candidate, at a fraction of the work. */
    const bool peeks = whole.count > start.count;

    sunder_evaluator_bind(evaluator, checker->stream, application, application->tier, column);
    evaluator->operands.wanted = target;
    sunder_mask any = 0;
    for (uint32_t b = 0; b < block_count; b++) {
        for (int peek = peeks; peek >= 0 && lanes[b]; peek--) {
            evaluator->operands.peek = peek;
            lanes[b] &= ~sunder_evaluator_run(evaluator, b, lanes[b], result).undefined;
            lanes[b] = tier->match(peek ? start : whole, target, shape->type, lanes[b]);
        }
        any |= lanes[b];
    }
    sunder_arena_reset(&evaluator->results);
    return any != 0;
}

static void judge_lanes(sunder_checker *checker, const sunder_mask *lanes, uint32_t block_count,
                        uint32_t most)
{
    for (uint32_t b = 0; b < block_count; b++)
        SUNDER_EACH_LANE_IN (lane, lanes[b]) {
            if (most-- == 0 || checker->search->judge.paused)
                return;
            judge_lane(checker, b * SUNDER_LANES + lane);
        }
}

static void check(sunder_checker *checker, sunder_mask *lanes, uint32_t block_count)
{
    const uint32_t columns =
        SUNDER_MIN(checker->walk.application.columns, checker->stream->layout->checked_count);
    for (uint32_t passed = 0; passed < columns; passed++) {
        sunder_mask before[SUNDER_BATCH_BLOCKS];
        memcpy(before, lanes, sizeof before);
        if (probe(checker, checker->stream->probe_order[passed], lanes, block_count))
            continue;
        /* None is a solution, but one may be the best partial answer so far. */
        if (passed > checker->most_probes_passed) {
            checker->most_probes_passed = passed;
            judge_lanes(checker, before, block_count, 1);
        }
        return;
    }
    judge_lanes(checker, lanes, block_count, SUNDER_BATCH_LANES);
}

/* Moves as many unchecked lanes to `lanes` as the limit on programs allows. */
static void take_unchecked(sunder_checker *checker, sunder_mask *lanes, uint32_t block_count)
{
    sunder_search *search = checker->search;
    uint64_t allowed =
        SUNDER_MIN(search->program_limit - search->programs, checker->unchecked_count);
    search->programs += allowed;
    checker->unchecked_count -= (uint32_t)allowed;
    memcpy(lanes, checker->unchecked, sizeof checker->unchecked);
    for (uint32_t b = 0; b < block_count && checker->unchecked_count > 0; b++) {
        lanes[b] = sunder_mask_take(lanes[b], allowed);
        allowed -= sunder_mask_count(lanes[b]);
        checker->unchecked[b] ^= lanes[b];
    }
}

sunder_readiness sunder_checker_next(sunder_checker *checker)
{
    const sunder_application *application = &checker->walk.application;
    const bool fresh = checker->unchecked_count == 0;
    const sunder_readiness progress = fresh ? sunder_walk_next(&checker->walk) : SUNDER_READY;
    if (progress != SUNDER_READY)
        return progress;
    const sunder_batch *axis = application->batches[application->axis];
    if (fresh) {
        memcpy(checker->unchecked, axis->live, sizeof axis->live);
        checker->unchecked_count = axis->count;
    }
    checker->stream->effort += axis->count;
    const bool among_first = checker->search->programs < ALWAYS_JUDGED;
    sunder_mask lanes[SUNDER_BATCH_BLOCKS];
    take_unchecked(checker, lanes, axis->block_count);
    if (among_first)
        judge_lanes(checker, lanes, axis->block_count, SUNDER_BATCH_LANES);
    else
        check(checker, lanes, axis->block_count);
    return SUNDER_READY;
}
