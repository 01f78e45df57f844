/* Threshold search, sort-and-add, BFS and DFS are one search: depth-first in rounds, each of which
 * tries the programs of a band of levels. They differ in what a level is and how wide a band. */
#include <stdlib.h>

#include "search/baselines/draft.h"

typedef struct schedule {
    sunder_scale scale;
    sunder_cost width;
} schedule;

static const schedule schedules[] = {
    [SUNDER_THRESHOLD] = {SUNDER_SCALE_COST, 9 * SUNDER_BIT},
    [SUNDER_SORT_AND_ADD] = {SUNDER_SCALE_RANK, 5},
    [SUNDER_DFS] = {SUNDER_SCALE_RANK, SUNDER_COST_INFINITE},
    [SUNDER_BFS] = {SUNDER_SCALE_SIZE, 1},
};

typedef struct rounds {
    sunder_draft draft;
    schedule schedule;
    uint32_t move;        /* the next to consider for the leftmost hole */
    sunder_cost low;      /* this round tries the levels from here… */
    sunder_cost high;     /* …to just below here */
    sunder_cost put_off;  /* the least level that it has left to later rounds */
    sunder_cost too_dear; /* the least cost seen above the bound */
    sunder_search_state state;
} rounds;

static bool goes_by_cost(const rounds *self)
{
    return self->schedule.scale == SUNDER_SCALE_COST;
}

static void start_round(rounds *self, sunder_cost low)
{
    self->low = low;
    self->high = (low / self->schedule.width + 1) * self->schedule.width;
    self->put_off = SUNDER_COST_INFINITE;
    self->move = sunder_draft_first(&self->draft);
}

static void end_round(rounds *self)
{
    const sunder_cost max_cost = self->draft.search->problem.settings.max_cost;
    const sunder_cost dearer = SUNDER_MIN(self->put_off, self->too_dear);
    if (self->put_off < SUNDER_COST_INFINITE && !(goes_by_cost(self) && self->put_off > max_cost)) {
        start_round(self, self->put_off);
        return;
    }
    self->low = SUNDER_MAX(self->low, dearer);
    self->state =
        dearer < SUNDER_COST_INFINITE ? SUNDER_SEARCH_AT_MAX_COST : SUNDER_SEARCH_EXHAUSTED;
}

static void *create(sunder_search *search, sunder_error *error)
{
    const sunder_method method = search->problem.settings.method;
    if (sunder_method_needs_bound(method) && !sunder_grammar_is_finite(search->problem.grammar)) {
        sunder_fail(error, "this search needs a finite grammar: bound the depth or the size");
        return NULL;
    }
    rounds *self = SUNDER_NEW(rounds, 1);
    self->schedule = schedules[method];
    self->too_dear = SUNDER_COST_INFINITE;
    sunder_draft_init(&self->draft, search, self->schedule.scale);
    start_round(self, goes_by_cost(self) ? search->share.from.cost : 0);
    if (self->draft.budget.refused)
        self->state = SUNDER_SEARCH_OUT_OF_MEMORY;
    else if (self->low >= SUNDER_COST_INFINITE)
        self->state = SUNDER_SEARCH_EXHAUSTED;
    return self;
}

static void consider(rounds *self, sunder_stage stage)
{
    sunder_draft *draft = &self->draft;
    if (stage.level >= self->high) {
        /* The hole's other moves are no lower. */
        self->put_off = SUNDER_MIN(self->put_off, stage.level);
        self->move = SUNDER_NO_MOVE;
    } else if (stage.cost > draft->search->problem.settings.max_cost) {
        self->too_dear = SUNDER_MIN(self->too_dear, stage.cost);
        self->move = sunder_draft_sibling(draft, stage.move);
    } else if (sunder_draft_push(draft, stage)) {
        if (draft->holes.count == 0 && stage.level >= self->low)
            sunder_draft_try(draft);
        self->move = sunder_draft_first(draft);
    } else {
        self->state = SUNDER_SEARCH_OUT_OF_MEMORY;
    }
}

/* Backs up even when it may try no more, so that it sees the end as early as it can. */
static sunder_search_state advance(void *state)
{
    rounds *self = state;
    sunder_draft *draft = &self->draft;
    const uint64_t work_before = draft->search->judge.work;
    for (int i = 0; i < SUNDER_MOVES_PER_ADVANCE && self->state == SUNDER_SEARCH_RUNNING; i++) {
        if (self->move == SUNDER_NO_MOVE && draft->stages.count == 0)
            end_round(self);
        else if (self->move == SUNDER_NO_MOVE)
            self->move = sunder_draft_sibling(draft, sunder_draft_pop(draft));
        else if (sunder_search_may_try(draft->search, work_before))
            consider(self, sunder_draft_peek(draft, self->move));
        else
            break;
    }
    return self->state;
}

static sunder_cost floor_cost(const void *state)
{
    const rounds *self = state;
    return goes_by_cost(self) ? self->low : SUNDER_COST_INFINITE;
}

static sunder_position position(const void *state)
{
    const rounds *self = state;
    return (sunder_position){.cost = goes_by_cost(self) ? self->low : 0};
}

static void destroy(void *state)
{
    rounds *self = state;
    sunder_draft_release(&self->draft);
    free(self);
}

const sunder_method_table sunder_rounds_method = {create, advance, floor_cost, position, destroy};
