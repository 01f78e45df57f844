#include "search/deduce/agenda.h"

#include "base/random.h"

enum {
    FAIR,
    GREEDY
};

/* Each tier is four times the work of the one before. */
static const double TIER_BITS = 2;
/* What the greedy order charges, in bits of luck. */
static const double PER_NODE_SPENT = 0.5;
static const double PER_BIT_LEFT = 0.3;

void sunder_agenda_release(sunder_agenda *agenda)
{
    free(agenda->goals.items);
    free(agenda->queues[FAIR].items);
    free(agenda->queues[GREEDY].items);
    sunder_table_release(&agenda->known);
    *agenda = (sunder_agenda){0};
}

/* Suppliers with the same wants differ in whom they supply. */
static uint64_t identify_supplier(const sunder_goal *supplier)
{
    const sunder_attempt *origin = &supplier->origin;
    uint64_t hash =
        sunder_scramble(sunder_scramble((uintptr_t)origin->goal) + (uintptr_t)origin->move);
    for (uint32_t step = 0; step < origin->step; step++)
        hash = sunder_scramble(hash + origin->picked[step].entry);
    return hash;
}

bool sunder_agenda_admits(sunder_agenda *agenda, const sunder_ground *ground,
                          const sunder_goal *goal, uint32_t *number)
{
    uint64_t hash = goal->nonterminal + (goal->supplier ? identify_supplier(goal->supplier) : 0);
    for (uint32_t i = 0; i < ground->columns.count; i++)
        hash =
            sunder_want_hash(&goal->wants[i], ground->pool->stocks[goal->nonterminal].type, hash);
    ground->pool->work += 40 + 12 * ground->columns.count;
    *number = sunder_table_intern(&agenda->known, &hash, sizeof hash);
    return *number == agenda->goals.count || goal->spent < agenda->goals.items[*number]->spent;
}

static void enqueue(sunder_agenda *agenda, const sunder_pool *pool, uint32_t number)
{
    const sunder_goal *goal = agenda->goals.items[number];
    const double fair = goal->weight + TIER_BITS * goal->tier;
    const double greedy =
        fair + PER_NODE_SPENT * goal->spent / pool->node + PER_BIT_LEFT * goal->difficulty;
    for (int order = FAIR; order <= GREEDY; order++) {
        sunder_points *queue = &agenda->queues[order];
        SUNDER_RESERVE(queue, queue->count + 1);
        sunder_queue_push(queue, (sunder_point){sunder_cost_of_bits(order == FAIR ? fair : greedy),
                                                number, goal->tier});
    }
}

void sunder_agenda_add(sunder_agenda *agenda, const sunder_pool *pool, sunder_goal *goal,
                       uint32_t number)
{
    if (number == agenda->goals.count)
        SUNDER_PUSH(&agenda->goals, goal);
    goal->weight = SUNDER_MIN(goal->weight, agenda->goals.items[number]->weight);
    agenda->goals.items[number] = goal;
    enqueue(agenda, pool, number);
}

sunder_goal *sunder_agenda_take(sunder_agenda *agenda, const sunder_pool *pool)
{
    if (agenda->work_when_taken)
        agenda->work[agenda->order] += pool->work - agenda->work_when_taken;
    agenda->work_when_taken = pool->work;
    agenda->order = agenda->work[GREEDY] < agenda->work[FAIR];
    for (sunder_points *queue = &agenda->queues[agenda->order]; queue->count > 0;) {
        const sunder_point top = queue->items[0];
        sunder_queue_pop(queue);
        sunder_goal *goal = agenda->goals.items[top.line];
        if (goal->tier != top.index) /* the other order has had it */
            continue;
        agenda->number = top.line;
        goal->tier++;
        return goal;
    }
    return NULL;
}

void sunder_agenda_return(sunder_agenda *agenda, const sunder_pool *pool)
{
    enqueue(agenda, pool, agenda->number);
}
