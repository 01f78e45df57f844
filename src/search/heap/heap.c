/* Heap search: tries every program once, cheapest first. */
#include <stdlib.h>

#include "search/heap/enumerator.h"
#include "search/method.h"

enum {
    PROGRAMS_PER_ADVANCE = 512
};

typedef struct heap_search {
    sunder_search *search;
    sunder_enumerator *enumerator;
    sunder_cost cost; /* of the next program to try: -1 before the first, infinite after the last */
    sunder_search_state state;
} heap_search;

static void *create(sunder_search *search, sunder_error *error)
{
    (void)error;
    heap_search *heap = SUNDER_NEW(heap_search, 1);
    heap->search = search;
    heap->cost = -1;
    heap->enumerator = sunder_enumerator_new(search->problem.grammar, search->share.prefixes,
                                             search->problem.settings.memory);
    return heap;
}

static void try_current(heap_search *heap)
{
    sunder_search *search = heap->search;
    if (!sunder_enumerator_admits(heap->enumerator))
        return;
    search->programs++;
    if (sunder_judge_is_needed(&search->judge))
        sunder_judge_try(&search->judge, search->problem.grammar,
                         sunder_enumerator_derivation(heap->enumerator), heap->cost, heap->cost);
}

static sunder_search_state look_ahead(heap_search *heap)
{
    sunder_search_state state = sunder_enumerator_next(heap->enumerator, &heap->cost);
    if (state == SUNDER_SEARCH_EXHAUSTED)
        heap->cost = SUNDER_COST_INFINITE;
    if (state == SUNDER_SEARCH_RUNNING && heap->cost > heap->search->problem.settings.max_cost)
        return SUNDER_SEARCH_AT_MAX_COST;
    return state;
}

/* Stays one program ahead of those tried, so that the floor rises, and the end is seen, at once. */
static sunder_search_state advance(void *state)
{
    heap_search *heap = state;
    sunder_search *search = heap->search;
    uint64_t work_before = search->judge.work;
    for (int i = 0; i < PROGRAMS_PER_ADVANCE && heap->state == SUNDER_SEARCH_RUNNING; i++) {
        if (heap->cost >= search->share.from.cost) {
            if (!sunder_search_may_try(search, work_before))
                break;
            try_current(heap);
        }
        heap->state = look_ahead(heap);
    }
    return heap->state;
}

static sunder_cost floor_cost(const void *state)
{
    const heap_search *heap = state;
    return SUNDER_MAX(heap->cost, heap->search->share.from.cost);
}

static sunder_position position(const void *state)
{
    return (sunder_position){.cost = floor_cost(state)};
}

static void destroy(void *state)
{
    heap_search *heap = state;
    sunder_enumerator_free(heap->enumerator);
    free(heap);
}

const sunder_method_table sunder_heap_method = {create, advance, floor_cost, position, destroy};
