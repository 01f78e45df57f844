/* A binary heap of programs, cheapest on top. Of equal ones, the one that is on top stays there. */
#pragma once

#include "grammar/grammar.h"

/* A program of any size: a point on a line of programs that differ in one argument. */
typedef struct sunder_point {
    sunder_cost cost;
    uint32_t line;
    uint32_t index; /* of that argument, among the programs of its non-terminal */
} sunder_point;

typedef SUNDER_VECTOR(sunder_point) sunder_points;

/* The caller has made room. */
static inline void sunder_queue_push(sunder_points *queue, sunder_point point)
{
    size_t slot = queue->count++;
    for (; slot > 0 && point.cost < queue->items[(slot - 1) / 2].cost; slot = (slot - 1) / 2)
        queue->items[slot] = queue->items[(slot - 1) / 2];
    queue->items[slot] = point;
}

static inline void sunder_queue_replace_top(sunder_points *queue, sunder_point point)
{
    sunder_point *items = queue->items;
    size_t count = queue->count;
    size_t slot = 0;
    for (size_t child = 1; child < count; child = 2 * slot + 1) {
        /* Arithmetic, because a branch would be mispredicted half the time. */
        child += child + 1 < count && items[child + 1].cost < items[child].cost;
        if (point.cost <= items[child].cost)
            break;
        items[slot] = items[child];
        slot = child;
    }
    items[slot] = point;
}

static inline void sunder_queue_pop(sunder_points *queue)
{
    sunder_queue_replace_top(queue, queue->items[--queue->count]);
}
