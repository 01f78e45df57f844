#include "search/bucket/walk.h"

#include <stdlib.h>

#include "search/bucket/source.h"

static void list_portion(sunder_walk *walk)
{
    sunder_stream *stream = walk->stream;
    const size_t before = walk->catalogue.portion.capacity;
    sunder_census_list(stream->census, walk->request.nonterminal, walk->request.level,
                       &walk->catalogue);
    stream->scratch_bytes +=
        (walk->catalogue.portion.capacity - before) * sizeof(sunder_production);
    stream->listed += walk->catalogue.portion.count;
    walk->listed_version = stream->bank->version;
}

void sunder_walk_open(sunder_walk *walk, sunder_stream *stream, sunder_level_request request)
{
    const bool listed = !walk->catalogue.divided && walk->listed_version == stream->bank->version &&
                        walk->request.nonterminal == request.nonterminal &&
                        walk->request.level == request.level;
    walk->stream = stream;
    walk->request = request;
    walk->catalogue.more = false;
    if (!listed)
        list_portion(walk);
    walk->group_start = walk->group_end = walk->next = 0;
    walk->applying = false;
    walk->application.shape = &stream->layout->shapes[request.nonterminal];
}

void sunder_walk_close(sunder_walk *walk)
{
    while (walk->open_others > 0)
        sunder_source_close(walk->others[--walk->open_others]);
    if (walk->lead)
        sunder_source_close(walk->lead);
    walk->lead = NULL;
}

void sunder_walk_release(sunder_walk *walk)
{
    sunder_walk_close(walk);
    free(walk->catalogue.portion.items);
}

static const sunder_rule *rule_of(const sunder_walk *walk, const sunder_production *production)
{
    return &walk->stream->layout->grammar->rules[production->rule];
}

static void open_next_group(sunder_walk *walk)
{
    const sunder_production *productions = walk->catalogue.portion.items;
    const sunder_production *first = &productions[walk->group_end];
    double uses = 0;
    walk->group_start = walk->group_end;
    while (walk->group_end < walk->catalogue.portion.count &&
           productions[walk->group_end].group == first->group)
        uses += productions[walk->group_end++].others;
    walk->next = walk->group_end;

    const sunder_rule *rule = rule_of(walk, first);
    walk->lead = sunder_source_open(
        walk->stream,
        (sunder_level_request){rule->arity ? rule->arguments[first->lead] : SUNDER_NO_ARGUMENT,
                               first->levels[first->lead], uses * walk->request.uses,
                               walk->request.dealt});
}

static sunder_readiness next_lead_batch(sunder_walk *walk)
{
    if (!walk->lead) {
        if (walk->group_end == walk->catalogue.portion.count) {
            if (!walk->catalogue.more)
                return SUNDER_DONE;
            list_portion(walk);
            walk->group_end = 0;
        }
        open_next_group(walk);
        if (sunder_stream_needs_rest(walk->stream))
            return SUNDER_NOT_YET;
    }
    const sunder_readiness progress = sunder_source_next(walk->lead);
    if (progress == SUNDER_READY)
        walk->next = walk->group_start;
    if (progress != SUNDER_DONE)
        return progress;
    sunder_walk_close(walk);
    return SUNDER_NOT_YET;
}

static void open_next_other(sunder_walk *walk, const sunder_production *production)
{
    const uint32_t position = walk->open_others + (walk->open_others >= production->lead);
    walk->others[walk->open_others++] = sunder_source_open(
        walk->stream, (sunder_level_request){rule_of(walk, production)->arguments[position],
                                             production->levels[position],
                                             walk->request.uses * walk->lead->batch.count, false});
}

static bool is_needless(const sunder_walk *walk, const sunder_production *production)
{
    return walk->lead->computed &&
           sunder_saving_of(&walk->stream->shortcuts, production->rule, production->lead,
                            walk->lead->walk.application.rule) != SUNDER_SAVES_NOTHING;
}

/* An odometer whose wheels are, from the slowest: the lead's batch, the production, and the batch
 * of each other argument. */
static sunder_readiness next_batches(sunder_walk *walk)
{
    if (walk->open_others > 0) {
        const sunder_readiness progress = sunder_source_next(walk->others[walk->open_others - 1]);
        if (progress == SUNDER_DONE)
            sunder_source_close(walk->others[--walk->open_others]);
        if (progress != SUNDER_READY)
            return SUNDER_NOT_YET;
    } else {
        const sunder_readiness progress =
            walk->next == walk->group_end ? next_lead_batch(walk) : SUNDER_READY;
        if (progress != SUNDER_READY)
            return progress;
        if (is_needless(walk, &walk->catalogue.portion.items[walk->next++]))
            return SUNDER_NOT_YET;
    }
    const sunder_production *production = &walk->catalogue.portion.items[walk->next - 1];
    if (walk->open_others + 1 >= rule_of(walk, production)->arity)
        return SUNDER_READY;
    open_next_other(walk, production);
    return next_batches(walk);
}

/* The first live lane from `lane` on, or SUNDER_BATCH_LANES. */
static uint32_t live_lane_from(const sunder_batch *batch, uint32_t lane)
{
    for (uint32_t block = lane / SUNDER_LANES; block < batch->block_count;
         lane = ++block * SUNDER_LANES) {
        const sunder_mask rest = batch->live[block] >> (lane % SUNDER_LANES);
        if (rest)
            return lane + (uint32_t)__builtin_ctz(rest);
    }
    return SUNDER_BATCH_LANES;
}

static void start_application(sunder_walk *walk)
{
    const sunder_production *production = &walk->catalogue.portion.items[walk->next - 1];
    sunder_application *application = &walk->application;
    application->rule = production->rule;
    application->arity = rule_of(walk, production)->arity;
    application->axis = application->tier = 0;
    application->columns = walk->stream->layout->column_count;
    for (uint32_t i = 0; i < SUNDER_MAX(application->arity, 1); i++) {
        const sunder_source *source =
            i == production->lead ? walk->lead : walk->others[i - (i > production->lead)];
        const sunder_batch *batch = &source->batch;
        application->sources[i] = source;
        application->batches[i] = batch;
        application->lanes[i] = live_lane_from(batch, 0);
        application->tier = SUNDER_MAX(application->tier, batch->tier_index);
        application->columns = SUNDER_MIN(application->columns, batch->columns);
        if (batch->count > application->batches[application->axis]->count)
            application->axis = i;
    }
}

static bool next_lanes(sunder_application *application)
{
    for (uint32_t i = 0; i < application->arity; i++) {
        if (i == application->axis)
            continue;
        application->lanes[i] = live_lane_from(application->batches[i], application->lanes[i] + 1);
        if (application->lanes[i] < SUNDER_BATCH_LANES)
            return true;
        application->lanes[i] = live_lane_from(application->batches[i], 0);
    }
    return false;
}

sunder_readiness sunder_walk_next(sunder_walk *walk)
{
    if (walk->applying && next_lanes(&walk->application))
        return SUNDER_READY;
    const sunder_readiness progress = next_batches(walk);
    walk->applying = progress == SUNDER_READY;
    if (walk->applying)
        start_application(walk);
    return progress;
}

void sunder_application_derive(const sunder_application *application, uint32_t lane,
                               sunder_derivation *out)
{
    SUNDER_PUSH(out, application->rule);
    for (uint32_t i = 0; i < application->arity; i++)
        sunder_source_derive(application->sources[i],
                             i == application->axis ? lane : application->lanes[i], out);
}
