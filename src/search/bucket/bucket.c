/* Bucket search: level by level, raise the bank as far as pays, then check the level. */
#include "search/bucket/checker.h"
#include "search/bucket/depot.h"

/* In checks of one candidate. A step of the bank is taken when its price, for each share since
 * every share takes it, is within that of the levels ahead. */
typedef struct prices {
    double store; /* well above the real cost: a step saves only a part of the checks ahead */
    double batch; /* however few lanes are live */
} prices;

static const prices packed_prices = {.store = 1500, .batch = 200};
static const prices boxed_prices = {.store = 150, .batch = 4};
/* Functions and open terms seldom merge, so storing them saves less. */
static const prices higher_order_prices = {.store = 450, .batch = 4};
static const double STORES_PER_BATCH = 4;
static const sunder_cost LOOK_AHEAD = 2 * SUNDER_BIT;
/* Steps this small are always taken. */
static const double SMALL_STEP = 1000;

enum {
    SCRATCH_SLACK = 8 << 20, /* the batches of ordinary examples fit in this, whatever the memory */
    ADVANCE_PRICE = 2048,    /* see sunder_stream.effort */
    /* Moves are priced for values up to these sizes. */
    USUAL_COLUMN_BYTES = 6144,
    USUAL_LANE_BYTES = 2048,
};

typedef struct bucket {
    sunder_search *search;
    sunder_grammar *restricted; /* the share's own grammar, if it is one of prefixes */
    sunder_levels levels;
    sunder_position start; /* of the level that comes next, or is being checked */
    uint32_t level;
    bool checking;
    uint32_t share_index;
    uint32_t share_count;

    /* All of this depends on the examples in use. */
    sunder_depot depot;
    sunder_checker checker;
} bucket;

/* Starting a level over meets programs twice, which only a pruning search may. It also changes the
 * bank, on which the cheapest solutions depend. */
static sunder_packing packing_of(const bucket *self)
{
    const sunder_search_settings *settings = &self->search->problem.settings;
    if (self->start.boxed)
        return SUNDER_PACK_NEVER;
    return settings->prune && !settings->solutions ? SUNDER_PACK_HOPEFULLY : SUNDER_PACK_SAFELY;
}

static void build(bucket *self)
{
    sunder_search *search = self->search;
    const sunder_selection chosen = sunder_select_examples(&search->judge, &self->start);
    sunder_depot_init(&self->depot, &self->levels, &search->judge, &chosen, packing_of(self),
                      search->problem.settings.memory);
    free(chosen.items);
    sunder_checker_init(&self->checker, search, &self->depot.stream);
}

static void dismantle(bucket *self)
{
    sunder_checker_release(&self->checker);
    sunder_depot_release(&self->depot);
}

static void *create(sunder_search *search, sunder_error *error)
{
    const sunder_search_settings *settings = &search->problem.settings;
    const sunder_share *share = &search->share;
    if (!sunder_packed_tiers(settings->kernels)) {
        sunder_fail(error, "this processor cannot run the kernels that --kernels names");
        return NULL;
    }
    bucket *self = SUNDER_NEW(bucket, 1);
    self->search = search;
    self->start = share->from;
    self->level = (uint32_t)SUNDER_MIN(share->from.cost / settings->cost_unit, SUNDER_NEVER);
    self->share_index = share->prefixes ? 0 : share->index;
    self->share_count = share->prefixes ? 1 : SUNDER_MAX(share->count, 1);
    if (share->prefixes) {
        self->restricted = sunder_grammar_restrict(search->problem.grammar, share->prefixes);
        self->start.place = 0;
    }
    sunder_levels_init(&self->levels, self->restricted ? self->restricted : search->problem.grammar,
                       settings->cost_unit);

    build(self);
    if (!self->depot.bank.prune && settings->solutions > 0)
        sunder_levels_bound_costs(&self->levels);
    return self;
}

static void destroy(void *state)
{
    bucket *self = state;
    dismantle(self);
    sunder_levels_release(&self->levels);
    if (self->restricted)
        sunder_grammar_free(self->restricted);
    free(self);
}

static void go_to_level(bucket *self, uint32_t level)
{
    self->level = level;
    self->checking = false;
    self->start.cost = level * self->levels.unit;
    self->start.place = self->start.stored = 0;
}

/* The next few levels, as far as the search may go. One level alone says little: where most rules
 * cost the same, every few levels one is many times the size of its neighbours. */
static sunder_work work_ahead(bucket *self)
{
    const sunder_cost unit = self->levels.unit;
    const sunder_cost horizon =
        SUNDER_MIN(self->level * unit + LOOK_AHEAD, self->search->problem.settings.max_cost);
    sunder_work work = {0, 0};
    for (uint32_t level = self->level; level * unit <= horizon && level <= SUNDER_MAX_LEVEL;
         level++)
        sunder_work_add(&work, sunder_census_work(&self->depot.census, SUNDER_START, level));
    return work;
}

static const prices *prices_of(const sunder_layout *layout)
{
    if (layout->packed)
        return &packed_prices;
    return layout->higher_order ? &higher_order_prices : &boxed_prices;
}

/* Every share must decide alike, so this counts candidates and never looks at a clock. */
static bool should_grow(bucket *self)
{
    const sunder_grower *grower = &self->depot.grower;
    if (grower->full || grower->height >= self->level)
        return false;
    if (self->start.place > 0)
        return grower->height < self->start.stored;
    /* The bank decides which of equivalent programs are met, and the cheapest solutions must not
     * depend on the number of ranks. */
    const uint32_t shares = self->search->problem.settings.solutions ? 1 : self->share_count;
    const sunder_work step = sunder_grower_work(grower);
    const sunder_work level = work_ahead(self);
    const double work = step.candidates + STORES_PER_BATCH * step.batches;
    const prices *price = prices_of(&self->depot.layout);
    return work <= SMALL_STEP ||
           work * price->store * shares <= level.candidates + price->batch * level.batches;
}

static void start_checking(bucket *self)
{
    /* With less memory than before, the slices are others and the level starts over. */
    if (self->depot.grower.height != self->start.stored ||
        self->depot.cramped != self->start.cramped)
        self->start.place = 0;
    self->depot.stream.deal = (sunder_deal){.index = self->share_index,
                                            .count = self->share_count,
                                            .first = self->start.place,
                                            .current = self->start.place};
    sunder_checker_open(&self->checker, self->level);
    self->checking = true;
}

/* Asking the bank takes a pass over it, and a large sketch has many levels below its first. */
static bool is_exhausted(const bucket *self)
{
    return self->level > self->levels.highest ||
           (self->level >= self->levels.lowest[SUNDER_START] &&
            self->level > sunder_grower_last_level(&self->depot.grower));
}

static sunder_search_state between_levels(bucket *self)
{
    if (is_exhausted(self))
        return SUNDER_SEARCH_EXHAUSTED;
    if (self->level > SUNDER_MAX_LEVEL ||
        self->level * self->levels.unit > self->search->problem.settings.max_cost)
        return SUNDER_SEARCH_AT_MAX_COST;
    if (!sunder_census_approach(&self->depot.census, self->level))
        return SUNDER_SEARCH_RUNNING;
    if (should_grow(self))
        sunder_grower_start(&self->depot.grower);
    else
        start_checking(self);
    return SUNDER_SEARCH_RUNNING;
}

/* Starts the level over with a new bank. Its slices are no longer those of the other shares, so
 * from here on this one searches them all. */
static void widen(bucket *self)
{
    dismantle(self);
    self->share_index = 0;
    self->share_count = 1;
    go_to_level(self, self->level);
    build(self);
}

/* The bank has merged programs that the counterexample tells apart, and one of those may be a
 * solution. */
static void add_example(bucket *self, uint32_t example)
{
    sunder_position_add_example(&self->start, example);
    widen(self);
}

static void box_lanes(bucket *self)
{
    self->start.boxed = true;
    widen(self);
}

static void check(bucket *self)
{
    const sunder_readiness progress = sunder_checker_next(&self->checker);
    if (self->checker.counterexample != SUNDER_FITS)
        add_example(self, self->checker.counterexample);
    else if (self->depot.stream.outgrown)
        box_lanes(self);
    else if (progress == SUNDER_DONE)
        go_to_level(self, self->level + 1);
}

/* Of the move just made. Packed lanes cost nearly nothing, and all is slower on large values. */
static uint64_t price_of_move(const sunder_depot *depot)
{
    const sunder_layout *layout = &depot->layout;
    const uint64_t move = layout->higher_order ? ADVANCE_PRICE / 16 : ADVANCE_PRICE / 32;
    if (layout->packed)
        return move * SUNDER_MAX(layout->largest_column, USUAL_COLUMN_BYTES) / USUAL_COLUMN_BYTES;
    const uint64_t lane_bytes = layout->batch_bytes / layout->batch_lanes;
    return (move + depot->stream.effort) * SUNDER_MAX(lane_bytes, USUAL_LANE_BYTES) /
           USUAL_LANE_BYTES;
}

/* Advances take about the same time however full the batches are, since the pacer counts them. */
static void check_a_while(bucket *self)
{
    const sunder_search *search = self->search;
    for (uint64_t paid = 0; paid < ADVANCE_PRICE && self->checking && !search->judge.paused &&
                            search->programs < search->program_limit &&
                            !sunder_stream_needs_rest(&self->depot.stream);) {
        self->depot.stream.effort = 0;
        check(self);
        paid += price_of_move(&self->depot);
    }
}

/* The first batches are nearly empty, and it takes many of them to make an advance. */
static void grow(sunder_grower *grower, const sunder_layout *layout)
{
    for (uint32_t stored = 0; grower->growing && stored < layout->batch_lanes / 4 + 1 &&
                              !sunder_stream_needs_rest(grower->stream);)
        stored += 4 + sunder_grower_advance(grower);
}

static sunder_search_state advance(void *state)
{
    bucket *self = state;
    const size_t memory = self->search->problem.settings.memory;
    self->depot.stream.listed = 0;
    if (self->depot.stream.scratch_bytes + sunder_bank_bytes(&self->depot.bank) >
        memory + memory / 16 + SCRATCH_SLACK)
        return SUNDER_SEARCH_OUT_OF_MEMORY;
    if (self->depot.grower.growing) {
        grow(&self->depot.grower, &self->depot.layout);
        if (self->depot.stream.outgrown)
            box_lanes(self);
        return SUNDER_SEARCH_RUNNING;
    }
    if (!self->checking)
        return between_levels(self);
    check_a_while(self);
    return SUNDER_SEARCH_RUNNING;
}

static sunder_cost floor_of(const void *state)
{
    const bucket *self = state;
    return self->depot.bank.prune ? self->level * self->levels.unit
                                  : sunder_levels_floor(&self->levels, self->level);
}

static sunder_position position_of(const void *state)
{
    const bucket *self = state;
    sunder_position position = self->start;
    if (self->checking && !self->restricted) {
        position.place = self->depot.stream.deal.current;
        position.stored = self->depot.grower.height;
        position.cramped = self->depot.cramped;
    }
    return position;
}

const sunder_method_table sunder_bucket_method = {create, advance, floor_of, position_of, destroy};
