#include "search/bucket/source.h"

#include <string.h>

/* Computing every column and asking the bank costs about as much as checking this many
 * candidates, and rids us of about half of the values. */
static const double USES_WORTH_SIEVING = 300;

static sunder_source *take_spare(sunder_stream *stream, sunder_level_request request)
{
    sunder_source *source = stream->spare_sources.count
                                ? stream->spare_sources.items[--stream->spare_sources.count]
                                : SUNDER_NEW(sunder_source, 1);
    source->stream = stream;
    source->request = request;
    source->computed = false;
    source->next_block = source->held_back = 0;
    source->batch.tier_index = 0;
    source->batch.columns = stream->layout->column_count;
    if (request.nonterminal != SUNDER_NO_ARGUMENT)
        source->batch.shape = &stream->layout->shapes[request.nonterminal];
    return source;
}

void sunder_source_close(sunder_source *source)
{
    sunder_walk_close(&source->walk);
    SUNDER_PUSH(&source->stream->spare_sources, source);
}

void sunder_source_free_spares(sunder_stream *stream)
{
    for (size_t i = 0; i < stream->spare_sources.count; i++) {
        sunder_source *source = stream->spare_sources.items[i];
        sunder_walk_release(&source->walk);
        sunder_evaluator_release(&source->evaluator);
        free(source->blocks.allocation);
        free(source);
    }
    free(stream->spare_sources.items);
}

/* Stored levels */

static uint32_t slices_to_skip(sunder_source *source, uint32_t available)
{
    return source->request.dealt ? sunder_deal_until_ours(&source->stream->deal, available) : 0;
}

/* To be asked for another batch is to hear that the last one is done with. */
static void note_progress(sunder_source *source)
{
    sunder_deal *deal = &source->stream->deal;
    if (source->request.dealt)
        deal->current = SUNDER_MAX(deal->next, deal->first);
}

static sunder_readiness read_no_argument(sunder_source *source)
{
    if (source->next_block++ > 0 || slices_to_skip(source, 1) > 0)
        return SUNDER_DONE;
    source->batch.block_count = source->batch.count = source->batch.live[0] = 1;
    return SUNDER_READY;
}

/* Fills the batch with the next blocks that hold the places from `start` up to `end`. */
static void read_blocks(sunder_source *source, uint32_t start, uint32_t end)
{
    const sunder_layout *layout = source->stream->layout;
    const sunder_bank_shelf *shelf = &source->stream->bank->shelves[source->request.nonterminal];
    const uint32_t end_block = start < end ? (end - 1) / SUNDER_LANES + 1 : 0;
    sunder_batch *batch = &source->batch;
    batch->tier = layout->tiers[batch->tier_index];
    uint32_t block = SUNDER_MAX(source->next_block, start / SUNDER_LANES);
    for (; block < end_block && batch->block_count < layout->batch_blocks; block++) {
        block += slices_to_skip(source, end_block - block);
        if (block == end_block)
            break;
        const uint32_t place = block * SUNDER_LANES;
        source->first_places[batch->block_count] = place;
        batch->blocks[batch->block_count] = shelf->blocks[batch->tier_index].items[block];
        batch->live[batch->block_count++] =
            sunder_lanes_below(end - place) & ~sunder_lanes_below(start - SUNDER_MIN(place, start));
    }
    source->next_block = block;
}

static sunder_readiness offer(sunder_source *source)
{
    sunder_batch *batch = &source->batch;
    const sunder_mask offered =
        sunder_mask_take(batch->live[0], source->stream->layout->batch_lanes);
    source->held_back = batch->live[0] ^ offered;
    batch->live[0] = offered;
    batch->count = sunder_masks_count(batch->live, batch->block_count);
    return SUNDER_READY;
}

static sunder_readiness read_stored(sunder_source *source)
{
    const sunder_bank *bank = source->stream->bank;
    const sunder_level_request *request = &source->request;
    const sunder_tier_counts starts =
        sunder_bank_level_start(bank, request->nonterminal, request->level);
    const sunder_tier_counts ends =
        sunder_bank_level_start(bank, request->nonterminal, request->level + 1);
    sunder_batch *batch = &source->batch;
    batch->block_count = 0;
    for (; batch->tier_index < bank->layout->tier_count; batch->tier_index++) {
        read_blocks(source, starts.of[batch->tier_index], ends.of[batch->tier_index]);
        if (batch->block_count > 0)
            return offer(source);
        source->next_block = 0;
    }
    return SUNDER_DONE;
}

/* Computed levels */

static void start_batch(sunder_source *source, uint32_t tier)
{
    sunder_stream *stream = source->stream;
    const sunder_layout *layout = stream->layout;
    const sunder_application *application = &source->walk.application;
    sunder_batch *batch = &source->batch;
    const sunder_batch *axis = application->batches[application->axis];
    batch->tier_index = tier;
    batch->tier = layout->tiers[tier];
    batch->columns =
        source->complete ? layout->column_count : SUNDER_MIN(stream->probes, application->columns);
    batch->block_count = axis->block_count;
    memcpy(batch->live, source->overflowed ? source->overflow : axis->live, sizeof batch->live);
    memset(source->overflow, 0, sizeof source->overflow);

    const size_t size = sunder_block_size(layout, batch->shape, tier);
    char *room = sunder_stream_scratch(stream, &source->blocks, batch->block_count * size);
    for (uint32_t b = 0; b < batch->block_count; b++)
        batch->blocks[b] = room + b * size;
    sunder_arena_reset(&source->evaluator.results);
    batch->fresh = &source->evaluator.results;
}

static void compute_column(sunder_source *source, uint32_t column)
{
    const sunder_layout *layout = source->stream->layout;
    sunder_batch *batch = &source->batch;
    const bool widest = batch->tier_index + 1 == layout->tier_count;
    /* A lambda may never be called, so it guards its body. */
    const bool guarded =
        layout->guarded || layout->grammar->nonterminals[source->request.nonterminal].bound > 0;
    const bool drops_undefined =
        source->stream->bank->prune && !guarded && column < layout->checked_count;
    /* Computing a lane takes several times as long as screening one. */
    source->stream->effort += 4 * (uint64_t)batch->count;
    sunder_evaluator_bind(&source->evaluator, source->stream, &source->walk.application,
                          batch->tier_index, column);
    for (uint32_t b = 0; b < batch->block_count; b++) {
        if (!batch->live[b])
            continue;
        sunder_faults faults =
            sunder_evaluator_run(&source->evaluator, b, batch->live[b],
                                 sunder_batch_rows(batch, b, column, column + 1).start);
        if (widest)
            faults = (sunder_faults){.undefined = faults.undefined | faults.overflow};
        if (drops_undefined)
            batch->live[b] &= ~faults.undefined;
        source->overflow[b] |= batch->live[b] & faults.overflow;
        batch->live[b] &= ~faults.overflow;
    }
}

static void move_lanes(sunder_source *source, uint32_t block, sunder_mask lanes, uint32_t to)
{
    const sunder_batch *batch = &source->batch;
    for (uint32_t i = 0; i < batch->columns; i++) {
        const uint32_t column = source->stream->probe_order[i];
        batch->tier->gather(sunder_batch_rows(batch, to / SUNDER_LANES, column, column + 1).start,
                            to % SUNDER_LANES, sunder_batch_rows(batch, block, column, column + 1),
                            lanes);
    }
    SUNDER_EACH_LANE_IN (lane, lanes)
        source->axis_lanes[to++] = (uint16_t)(block * SUNDER_LANES + lane);
}

/* A kernel takes as long on a dead lane as on a live one, so the live ones close ranks. */
static void compact(sunder_source *source)
{
    sunder_batch *batch = &source->batch;
    const uint32_t needed = (batch->count + SUNDER_LANES - 1) / SUNDER_LANES;
    uint32_t occupied = 0;
    for (uint32_t b = 0; b < batch->block_count; b++)
        occupied += batch->live[b] != 0;
    source->compacted = source->stream->layout->packed && 4 * needed < 3 * occupied;
    if (!source->compacted)
        return;
    uint32_t filled = 0;
    for (uint32_t b = 0; b < batch->block_count; b++)
        while (batch->live[b]) {
            const sunder_mask lanes =
                sunder_mask_take(batch->live[b], SUNDER_LANES - filled % SUNDER_LANES);
            move_lanes(source, b, lanes, filled);
            filled += sunder_mask_count(lanes);
            batch->live[b] ^= lanes;
        }
    batch->block_count = needed;
    for (uint32_t b = 0; b < needed; b++)
        batch->live[b] = sunder_lanes_below(filled - b * SUNDER_LANES);
}

static bool is_needless(const sunder_source *source, uint32_t position, uint32_t lane)
{
    const sunder_application *application = &source->walk.application;
    const sunder_source *argument = application->sources[position];
    const uint32_t child =
        argument->computed ? argument->walk.application.rule
                           : sunder_bank_rule(source->stream->bank, argument->request.nonterminal,
                                              sunder_source_reference(argument, lane));
    return sunder_saving_of(&source->stream->shortcuts, application->rule, position, child) ==
           SUNDER_SAVES_A_LEVEL;
}

/* Under a lambda there are no values to compare, so it pays to ask about each lane. */
static void drop_needless(sunder_source *source)
{
    const sunder_application *application = &source->walk.application;
    sunder_batch *batch = &source->batch;
    for (uint32_t i = 0; i < application->arity; i++) {
        if (!sunder_may_save(&source->stream->shortcuts, application->rule, i))
            continue;
        /* The lanes of a computed batch all have one rule. */
        const bool alike = i != application->axis || application->sources[i]->computed;
        if (alike && is_needless(source, i, application->lanes[i]))
            memset(batch->live, 0, sizeof batch->live);
        for (uint32_t b = 0; !alike && b < batch->block_count; b++)
            SUNDER_EACH_LANE_IN (lane, batch->live[b])
                if (is_needless(source, i, b * SUNDER_LANES + lane))
                    batch->live[b] &= ~((sunder_mask)1 << lane);
    }
}

static sunder_readiness compute(sunder_source *source)
{
    sunder_batch *batch = &source->batch;
    if (!source->overflowed) {
        const sunder_readiness progress = sunder_walk_next(&source->walk);
        if (progress != SUNDER_READY)
            return progress;
    }
    start_batch(source, source->overflowed ? batch->tier_index + 1 : source->walk.application.tier);
    if (source->stream->layout->grammar->nonterminals[source->request.nonterminal].bound > 0)
        drop_needless(source);
    for (uint32_t i = 0; i < batch->columns; i++)
        compute_column(source, source->stream->probe_order[i]);
    source->overflowed = sunder_masks_count(source->overflow, batch->block_count) > 0;
    batch->count = sunder_masks_count(batch->live, batch->block_count);
    if (source->sieved)
        sunder_bank_drop_known(source->stream->bank, source->request.nonterminal, batch);
    compact(source);
    return batch->count > 0 ? SUNDER_READY : SUNDER_NOT_YET;
}

static void start_computing(sunder_source *source, bool complete, bool sieved)
{
    source->computed = true;
    source->complete = complete;
    source->sieved = sieved;
    source->overflowed = false;
    sunder_walk_open(&source->walk, source->stream, source->request);
}

sunder_source *sunder_source_open(sunder_stream *stream, sunder_level_request request)
{
    sunder_source *source = take_spare(stream, request);
    if (request.nonterminal == SUNDER_NO_ARGUMENT ||
        sunder_bank_has_level(stream->bank, request.nonterminal, request.level))
        return source;
    /* Arguments have at least as many uses, so those of a complete source are complete. */

    const bool complete = request.uses >= USES_WORTH_SIEVING && stream->bank->prune;
    const uint32_t height = request.level + stream->census->levels->context[request.nonterminal];
    start_computing(source, complete, complete && height != stream->abandoned_height);
    return source;
}

sunder_source *sunder_source_open_for_bank(sunder_stream *stream, uint32_t nonterminal,
                                           uint32_t level)
{
    sunder_source *source =
        take_spare(stream, (sunder_level_request){nonterminal, level, 1, false});
    start_computing(source, true, false);
    return source;
}

sunder_readiness sunder_source_next(sunder_source *source)
{
    if (source->computed)
        return compute(source);
    if (source->held_back) {
        source->batch.live[0] = source->held_back;
        return offer(source);
    }
    note_progress(source);
    return source->request.nonterminal == SUNDER_NO_ARGUMENT ? read_no_argument(source)
                                                             : read_stored(source);
}

static uint32_t axis_lane(const sunder_source *source, uint32_t lane)
{
    return source->compacted ? source->axis_lanes[lane] : lane;
}

sunder_reference sunder_source_reference(const sunder_source *stored, uint32_t lane)
{
    return stored->batch.tier_index << SUNDER_PLACE_BITS |
           (stored->first_places[lane / SUNDER_LANES] + lane % SUNDER_LANES);
}

void sunder_source_derive(const sunder_source *source, uint32_t lane, sunder_derivation *out)
{
    if (source->computed)
        sunder_application_derive(&source->walk.application, axis_lane(source, lane), out);
    else
        sunder_bank_derive(source->stream->bank, source->request.nonterminal,
                           sunder_source_reference(source, lane), out);
}

void sunder_source_origin(const void *context, uint32_t lane, uint32_t *origin)
{
    const sunder_source *source = context;
    const sunder_application *application = &source->walk.application;
    origin[0] = application->rule;
    for (uint32_t i = 0; i < application->arity; i++)
        origin[1 + i] = sunder_source_reference(application->sources[i],
                                                i == application->axis ? axis_lane(source, lane)
                                                                       : application->lanes[i]);
}
