/* Each non-terminal has a stream: its programs in order of cost, made only as they are asked for.
 * A program is a production and a tuple of indices, one into the stream of each hole.
 *
 * A tuple is queued when its one parent leaves the queue: the tuple whose largest index (the last,
 * if several are largest) is one lower. So nothing is queued twice, and the tuples fall into lines,
 * along which one index rises while the others stay. Only the first point of a line starts other
 * lines. Lines run the long way, so n pairs lie on at most about 2 sqrt(n) of them, and a queue,
 * which holds one point of each, stays in the cache. */
#include "search/heap/enumerator.h"

#include <stdlib.h>
#include <string.h>

#include "search/cheapest.h"
#include "search/heap/streams.h"

enum {
    LARGEST_BATCH = 128,
    /* A batch adds at most one part in so many to a stream, so few programs are made in vain. */
    BATCH_RATIO = 32,
    POINTS_PER_CACHE_LINE = 4,
    /* A stopgap follows so many dropped programs, so that every call ends soon. */
    MOST_DROPPED = 256,
};

static bool has_ended(const stream *self)
{
    return self->started && self->queue.count == 0;
}

/* Queues a line's first point. The caller fills in the tuple, which this returns. */
static uint32_t *add_line(sunder_enumerator *enumerator, stream *self, line added, sunder_cost cost)
{
    sunder_prefix prefix = production(enumerator, &added.production);
    if (!SUNDER_AFFORD(&enumerator->budget, &enumerator->lines, 1) ||
        !SUNDER_AFFORD(&enumerator->budget, &enumerator->indices, prefix.hole_count + 1) ||
        !SUNDER_AFFORD(&enumerator->budget, &self->queue, 1))
        return NULL;
    added.source = prefix.hole_count ? &enumerator->streams[prefix.holes[added.moving]] : NULL;
    added.tuple = (uint32_t)enumerator->indices.count;
    enumerator->indices.count += prefix.hole_count;
    sunder_queue_push(&self->queue,
                      (sunder_point){cost, (uint32_t)enumerator->lines.count, added.start});
    enumerator->lines.items[enumerator->lines.count++] = added;
    return &enumerator->indices.items[added.tuple];
}

static void seed(sunder_enumerator *enumerator, stream *self, uint32_t number)
{
    sunder_prefix prefix = production(enumerator, &number);
    line first = {.production = number, .moving = prefix.hole_count - 1};
    uint32_t *tuple =
        add_line(enumerator, self, first, sunder_prefix_cheapest(&prefix, enumerator->first_costs));
    if (tuple)
        memset(tuple, 0, prefix.hole_count * sizeof *tuple);
}

static void start(sunder_enumerator *enumerator, stream *self)
{
    const sunder_grammar *grammar = enumerator->grammar;
    bool is_root = self == &enumerator->root;
    self->started = true;
    if (is_root && enumerator->prefixes) {
        for (uint32_t i = 0; i < enumerator->prefixes->count; i++)
            seed(enumerator, self, grammar->rule_count + i);
        return;
    }
    size_t nonterminal = is_root ? SUNDER_START : (size_t)(self - enumerator->streams);
    /* Queued first, it stays on top of its equals. */
    uint32_t first = enumerator->first_rules[nonterminal];
    if (first != SUNDER_NO_RULE)
        seed(enumerator, self, first);
    SUNDER_EACH_RULE (rule, grammar, nonterminal)
        if (rule - grammar->rules != first)
            seed(enumerator, self, (uint32_t)(rule - grammar->rules));
}

/* Whether raising the index of `hole` at the line's first point makes it the last largest. */
static bool branches(const sunder_enumerator *enumerator, const line *trunk, uint32_t hole)
{
    uint32_t index = enumerator->indices.items[trunk->tuple + hole];
    return hole != trunk->moving && index + (hole > trunk->moving) == trunk->start;
}

/* Whether it is too early to say what follows the program at `index`. */
static bool lags(const stream *source, uint32_t index)
{
    return index + 1 >= source->programs.count && !has_ended(source);
}

static sunder_cost rise(const stream *source, uint32_t index)
{
    return source->programs.items[index + 1].cost - source->programs.items[index].cost;
}

/* Queues the lines that start next to the first point of `trunk`, which costs `cost`. If a stream
 * has to go first, does nothing and returns that. */
static stream *branch(sunder_enumerator *enumerator, stream *self, line trunk, sunder_cost cost)
{
    sunder_prefix prefix = production(enumerator, &trunk.production);
    for (uint32_t hole = 0; hole < prefix.hole_count; hole++) {
        stream *source = &enumerator->streams[prefix.holes[hole]];
        if (branches(enumerator, &trunk, hole) &&
            lags(source, enumerator->indices.items[trunk.tuple + hole]))
            return source;
    }
    for (uint32_t hole = 0; hole < prefix.hole_count; hole++) {
        const stream *source = &enumerator->streams[prefix.holes[hole]];
        uint32_t index = enumerator->indices.items[trunk.tuple + hole];
        if (!branches(enumerator, &trunk, hole) || index + 1 >= source->programs.count)
            continue;
        line added = {.production = trunk.production, .moving = hole, .start = index + 1};
        uint32_t *tuple = add_line(enumerator, self, added, cost + rise(source, index));
        if (!tuple)
            break;
        memcpy(tuple, &enumerator->indices.items[trunk.tuple], prefix.hole_count * sizeof *tuple);
        tuple[hole]++;
    }
    return NULL;
}

/* Replaces the top of the queue with its children, or returns the stream that has to go first. */
static stream *move_on(sunder_enumerator *enumerator, stream *self)
{
    sunder_point top = self->queue.items[0];
    const line *current = &enumerator->lines.items[top.line];
    stream *source = current->source;
    if (source && lags(source, top.index))
        return source;
    if (top.index == current->start) {
        stream *needed = branch(enumerator, self, *current, top.cost);
        if (needed)
            return needed;
    }
    if (source && top.index + 1 < source->programs.count) {
        /* Too many lines take turns for the processor to see that each reads in sequence. */
        size_t ahead = SUNDER_MIN(top.index + POINTS_PER_CACHE_LINE, source->programs.count);
        __builtin_prefetch(&source->programs.items[ahead]);
        sunder_queue_replace_top(&self->queue, (sunder_point){top.cost + rise(source, top.index),
                                                              top.line, top.index + 1});
    } else {
        sunder_queue_pop(&self->queue);
    }
    return NULL;
}

/* Adds the top of the queue to the stream's programs. */
static bool keep_top(sunder_enumerator *enumerator, stream *self, bool admitted)
{
    if (!SUNDER_AFFORD(&enumerator->budget, &self->programs, 1) ||
        (enumerator->filter && !sunder_enumerator_keep_spelling(enumerator, self, admitted)))
        return false;
    self->programs.items[self->programs.count++] = self->queue.items[0];
    self->dropped = 0;
    return true;
}

/* Keeps or drops the top of the queue. Returns whether to make another. */
static bool take_top(sunder_enumerator *enumerator, stream *self)
{
    if (self->queue.count == 0)
        return false;
    const bool admitted =
        !enumerator->filter || sunder_enumerator_spell(enumerator, self->queue.items[0]);
    /* The first program is in use before its stream starts. */
    if (!admitted && self->programs.count > 0 && ++self->dropped < MOST_DROPPED)
        return true;
    return keep_top(enumerator, self, admitted) && self->programs.count < self->goal;
}

bool sunder_enumerator_admits(sunder_enumerator *enumerator)
{
    return !enumerator->filter ||
           (sunder_enumerator_spell(enumerator, enumerator->root.queue.items[0]) &&
            sunder_filter_is_content(enumerator->filter, enumerator->spelling.items));
}

sunder_search_state sunder_enumerator_next(sunder_enumerator *enumerator, sunder_cost *cost)
{
    stream *self = &enumerator->root;
    size_t waiting = 0;
    while (!enumerator->budget.refused) {
        stream *needed = NULL;
        if (!self->started)
            start(enumerator, self);
        else if (self->queue.count > 0)
            needed = move_on(enumerator, self);

        if (needed && needed->busy) {
            /* It would wait for itself, having dropped the program that was to come next. */
            keep_top(enumerator, needed, false);
        } else if (needed) {
            enumerator->waiting[waiting++] = self;
            self = needed;
            self->busy = true;
            size_t made = self->programs.count;
            self->goal = made + SUNDER_MIN(1 + made / BATCH_RATIO, enumerator->batch);
        } else if (waiting == 0) {
            break;
        } else if (!take_top(enumerator, self)) {
            self->busy = false;
            self = enumerator->waiting[--waiting];
        }
    }
    if (enumerator->budget.refused)
        return SUNDER_SEARCH_OUT_OF_MEMORY;
    if (self->queue.count == 0)
        return SUNDER_SEARCH_EXHAUSTED;
    *cost = self->queue.items[0].cost;
    return SUNDER_SEARCH_RUNNING;
}

sunder_enumerator *sunder_enumerator_new(const sunder_grammar *grammar,
                                         const sunder_prefixes *prefixes, size_t memory)
{
    sunder_enumerator *enumerator = SUNDER_NEW(sunder_enumerator, 1);
    uint32_t count = grammar->nonterminal_count;
    *enumerator = (sunder_enumerator){
        .grammar = grammar,
        .prefixes = prefixes,
        .budget = {.left = memory},
        .batch = sunder_grammar_is_finite(grammar) ? LARGEST_BATCH : 1,
        .first_costs = SUNDER_NEW(sunder_cost, count),
        .streams = SUNDER_NEW(stream, count),
        .waiting = SUNDER_NEW(stream *, count + 1),
        .filter = sunder_filter_new(grammar),
    };
    if (enumerator->filter)
        enumerator->letters = sunder_filter_letters(enumerator->filter);
    sunder_grammar_cheapest(grammar, enumerator->first_costs);
    enumerator->first_rules = sunder_cheapest_rules(grammar, enumerator->first_costs);
    return enumerator;
}

void sunder_enumerator_free(sunder_enumerator *enumerator)
{
    for (uint32_t i = 0; i < enumerator->grammar->nonterminal_count; i++) {
        free(enumerator->streams[i].programs.items);
        free(enumerator->streams[i].queue.items);
        free(enumerator->streams[i].letters.items);
        free(enumerator->streams[i].spelling_ends.items);
    }
    sunder_filter_free(enumerator->filter);
    free(enumerator->spelling.items);
    free(enumerator->streams);
    free(enumerator->root.queue.items);
    free(enumerator->first_costs);
    free(enumerator->first_rules);
    free(enumerator->lines.items);
    free(enumerator->indices.items);
    free(enumerator->waiting);
    free(enumerator->derivation.items);
    free(enumerator->unwritten.items);
    free(enumerator);
}
