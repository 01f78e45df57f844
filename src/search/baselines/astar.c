/* A*: always extends the partial program that has the cheapest completion. */
#include <stdlib.h>

#include "search/baselines/draft.h"
#include "search/heap/queue.h"

#define EMPTY UINT32_MAX

/* A partial program, as one move more than another. */
typedef struct node {
    uint32_t parent;
    uint32_t move;
} node;

typedef struct astar {
    sunder_draft draft;
    uint32_t current; /* the node that `draft` spells out */
    SUNDER_VECTOR(node) nodes;
    SUNDER_VECTOR(uint32_t) path;
    /* A point's line is a node, and its index the best move from there that is not yet made. */
    sunder_points queue;
} astar;

static sunder_point point_of(const astar *self, uint32_t move)
{
    return (sunder_point){sunder_draft_peek(&self->draft, move).cost, self->current, move};
}

static void *create(sunder_search *search, sunder_error *error)
{
    (void)error;
    astar *self = SUNDER_NEW(astar, 1);
    self->current = EMPTY;
    sunder_draft_init(&self->draft, search, SUNDER_SCALE_COST);
    const uint32_t first = sunder_draft_first(&self->draft);
    if (first != SUNDER_NO_MOVE)
        SUNDER_PUSH(&self->queue, point_of(self, first));
    return self;
}

static bool make_move(astar *self, uint32_t move)
{
    return sunder_draft_push(&self->draft, sunder_draft_peek(&self->draft, move));
}

/* A parent has a lower number than its children, so the later of two nodes is the one to leave. */
static bool go_to(astar *self, uint32_t target)
{
    const node *nodes = self->nodes.items;
    for (uint32_t at = target; at != self->current;) {
        if (at == EMPTY || (self->current != EMPTY && self->current > at)) {
            sunder_draft_pop(&self->draft);
            self->current = nodes[self->current].parent;
            continue;
        }
        if (!SUNDER_AFFORD(&self->draft.budget, &self->path, 1))
            return false;
        self->path.items[self->path.count++] = nodes[at].move;
        at = nodes[at].parent;
    }
    self->current = target;
    while (self->path.count > 0)
        if (!make_move(self, self->path.items[--self->path.count]))
            return false;
    return true;
}

/* If memory is short, the budget says so and the queue stays as it was. */
static void expand(astar *self)
{
    sunder_draft *draft = &self->draft;
    const sunder_point best = self->queue.items[0];
    if (!SUNDER_AFFORD(&draft->budget, &self->queue, 1) ||
        !SUNDER_AFFORD(&draft->budget, &self->nodes, 1) || !go_to(self, best.line))
        return;
    const uint32_t sibling = sunder_draft_sibling(draft, best.index);
    const sunder_point later = sibling == SUNDER_NO_MOVE ? best : point_of(self, sibling);
    if (!make_move(self, best.index))
        return;
    if (draft->holes.count > 0) {
        self->current = (uint32_t)self->nodes.count;
        self->nodes.items[self->nodes.count++] = (node){best.line, best.index};
        sunder_queue_replace_top(&self->queue, point_of(self, sunder_draft_first(draft)));
    } else {
        if (best.cost >= draft->search->share.from.cost)
            sunder_draft_try(draft);
        sunder_draft_pop(draft);
        sunder_queue_pop(&self->queue);
    }
    if (sibling != SUNDER_NO_MOVE)
        sunder_queue_push(&self->queue, later);
}

static sunder_search_state state_of(const astar *self)
{
    if (self->draft.budget.refused)
        return SUNDER_SEARCH_OUT_OF_MEMORY;
    if (self->queue.count == 0)
        return SUNDER_SEARCH_EXHAUSTED;
    return self->queue.items[0].cost > self->draft.search->problem.settings.max_cost
               ? SUNDER_SEARCH_AT_MAX_COST
               : SUNDER_SEARCH_RUNNING;
}

static sunder_search_state advance(void *state)
{
    astar *self = state;
    const sunder_search *search = self->draft.search;
    const uint64_t work_before = search->judge.work;
    for (int i = 0; i < SUNDER_MOVES_PER_ADVANCE && state_of(self) == SUNDER_SEARCH_RUNNING &&
                    sunder_search_may_try(search, work_before);
         i++)
        expand(self);
    return state_of(self);
}

static sunder_cost floor_cost(const void *state)
{
    const astar *self = state;
    const sunder_cost from = self->draft.search->share.from.cost;
    if (self->queue.count > 0)
        return SUNDER_MAX(self->queue.items[0].cost, from);
    return self->draft.budget.refused ? from : SUNDER_COST_INFINITE;
}

static sunder_position position(const void *state)
{
    return (sunder_position){.cost = floor_cost(state)};
}

static void destroy(void *state)
{
    astar *self = state;
    sunder_draft_release(&self->draft);
    free(self->nodes.items);
    free(self->path.items);
    free(self->queue.items);
    free(self);
}

const sunder_method_table sunder_astar_method = {create, advance, floor_cost, position, destroy};
