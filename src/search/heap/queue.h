/* A four-way heap of programs, cheapest on top. Of equal ones, the one that is on top stays there.
 */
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
    for (; slot > 0 && point.cost < queue->items[(slot - 1) / 4].cost; slot = (slot - 1) / 4)
        queue->items[slot] = queue->items[(slot - 1) / 4];
    queue->items[slot] = point;
}

/* The cheapest of the children that start at `first`. Arithmetic, because a branch on which is
 * cheaper would be mispredicted half the time. */
static inline size_t sunder_queue_cheapest_child(const sunder_points *queue, size_t first)
{
    const sunder_point *child = &queue->items[first];
    if (first + 4 > queue->count) {
        size_t best = 0;
        for (size_t i = 1; first + i < queue->count; i++)
            best = child[i].cost < child[best].cost ? i : best;
        return first + best;
    }
    size_t left = child[1].cost < child[0].cost;
    size_t right = 2 + (child[3].cost < child[2].cost);
    size_t is_right =
        SUNDER_MIN(child[2].cost, child[3].cost) < SUNDER_MIN(child[0].cost, child[1].cost);
    return first + left + ((right - left) & -is_right);
}

static inline void sunder_queue_replace_top(sunder_points *queue, sunder_point point)
{
    const sunder_points own = *queue;
    size_t slot = 0;
    while (4 * slot + 1 < own.count) {
        size_t child = sunder_queue_cheapest_child(&own, 4 * slot + 1);
        if (point.cost <= own.items[child].cost)
            break;
        own.items[slot] = own.items[child];
        slot = child;
    }
    own.items[slot] = point;
}

static inline void sunder_queue_pop(sunder_points *queue)
{
    sunder_queue_replace_top(queue, queue->items[--queue->count]);
}
