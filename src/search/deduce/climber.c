#include "search/deduce/climber.h"

#include <string.h>

enum {
    FAR = 96, /* edits on one column, beyond which all strings count as equally far */
    TRIAL_WORK = 150,
    EXPECTED_STEPS = 12,
};

/* Myers' algorithm: how far each diagonal gets with so many insertions and deletions. Returns
 * `limit` if that many are not enough. */
static uint32_t distance(sunder_string a, sunder_string b, uint32_t limit, uint64_t *work)
{
    const int64_t width = (int64_t)a.length;
    const int64_t height = (int64_t)b.length;
    int64_t diagonals[2 * FAR + 3];
    int64_t *reached = diagonals + FAR + 1;
    reached[1] = 0;
    for (int64_t edits = 0; edits < limit && llabs(width - height) < limit; edits++)
        for (int64_t k = -edits; k <= edits; k += 2) {
            const bool down = k == -edits || (k != edits && reached[k - 1] < reached[k + 1]);
            int64_t x = down ? reached[k + 1] : reached[k - 1] + 1;
            while (x < width && x - k < height && a.characters[x] == b.characters[x - k])
                x++;
            reached[k] = x;
            *work += 3;
            if (x >= width && x - k >= height)
                return (uint32_t)edits;
        }
    return limit;
}

/* The sum over the columns, or `limit` if it is at least that. */
static uint32_t measure(const sunder_climber *climber, const sunder_part *part, uint32_t limit)
{
    const sunder_ground *ground = &climber->ground;
    sunder_pool *pool = ground->pool;
    uint32_t total = 0;
    for (uint32_t i = 0; i < ground->columns.count && total < limit; i++) {
        const sunder_value output =
            sunder_pool_example(pool, pool->examples[ground->columns.of[i]])->output;
        total += distance(*sunder_part_value(ground, part, i).string, *output.string,
                          SUNDER_MIN(limit - total, FAR), &pool->work);
    }
    return total;
}

static uint32_t distance_to_beat(const sunder_beam *beam, uint32_t limit)
{
    return beam->count < SUNDER_CLIMBER_BEAM
               ? limit
               : SUNDER_MIN(limit, beam->best[beam->count - 1].distance);
}

/* Of equally near ones, which are often the same, only the cheapest stays. */
static void offer(sunder_beam *beam, sunder_foothold foothold)
{
    uint32_t place = 0;
    while (place < beam->count && beam->best[place].distance < foothold.distance)
        place++;
    if (place < beam->count && beam->best[place].distance == foothold.distance) {
        if (foothold.part.level < beam->best[place].part.level)
            beam->best[place] = foothold;
        return;
    }
    beam->count = SUNDER_MIN(beam->count + 1, SUNDER_CLIMBER_BEAM);
    memmove(&beam->best[place + 1], &beam->best[place],
            (beam->count - 1 - place) * sizeof foothold);
    beam->best[place] = foothold;
}

void sunder_climber_release(sunder_climber *climber)
{
    free(climber->moves.items);
    free(climber->found.items);
    sunder_arena_release(&climber->parts);
    sunder_arena_release(&climber->scratch);
}

void sunder_climber_start(sunder_climber *climber, sunder_pool *pool, const sunder_columns *columns,
                          uint64_t work)
{
    sunder_climber_release(climber);
    *climber = (sunder_climber){.ground = {pool, *columns}};
    if (pool->stocks[SUNDER_START].type->kind != SUNDER_TYPE_STRING)
        return;
    SUNDER_EACH_RULE (rule, pool->grammar, SUNDER_START)
        for (uint32_t hole = 0; hole < rule->arity; hole++)
            if (rule->arguments[hole] == SUNDER_START &&
                pool->stored_levels.rules[rule - pool->grammar->rules] < SUNDER_NEVER)
                SUNDER_PUSH(&climber->moves,
                            (sunder_goal_move){rule, sunder_way_to(hole, rule->arity)});
    climber->width = (uint32_t)(work / (TRIAL_WORK * EXPECTED_STEPS * SUNDER_CLIMBER_BEAM *
                                        (climber->moves.count + 1)));
}

static const sunder_stock *stock_for(const sunder_climber *climber, const sunder_goal_move *move,
                                     uint32_t step)
{
    return &climber->ground.pool->stocks[move->rule->arguments[move->way.order[step]]];
}

/* Goes through the picks whose ranks have a product within the width. */
static bool next_picks(sunder_climber *climber, const sunder_goal_move *move)
{
    for (uint32_t step = move->rule->arity - 1; step-- > 0;) {
        uint64_t product = 1;
        climber->picks[step]++;
        for (uint32_t i = 0; i <= step; i++)
            product *= climber->picks[i] + 1;
        if (product <= climber->width &&
            climber->picks[step] < stock_for(climber, move, step)->count)
            return true;
        climber->picks[step] = 0;
    }
    return false;
}

static void try_wrapping(sunder_climber *climber, const sunder_foothold *from,
                         const sunder_goal_move *move)
{
    const sunder_ground *ground = &climber->ground;
    sunder_part picked[SUNDER_MAX_ARITY];
    const sunder_attempt attempt = {&(sunder_goal){.nonterminal = SUNDER_START}, move, picked,
                                    move->rule->arity - 1};
    for (uint32_t step = 0; step < attempt.step; step++) {
        if (stock_for(climber, move, step)->count == 0)
            return;
        picked[step] = sunder_part_stored(ground, move->rule->arguments[move->way.order[step]],
                                          climber->picks[step]);
    }
    sunder_foothold next = {.part = from->part};
    sunder_arena_reset(&climber->scratch);
    if (!sunder_part_complete(ground, &attempt, true, &climber->scratch, &next.part) ||
        sunder_parts_agree(ground, &next.part, &from->part))
        return;
    const uint32_t limit = distance_to_beat(&climber->to, from->distance);
    next.distance = measure(climber, &next.part, limit);
    next.part = from->part;
    if (next.distance < limit &&
        sunder_part_complete(ground, &attempt, true, &climber->parts, &next.part))
        offer(&climber->to, next);
}

static void weigh_entry(sunder_climber *climber)
{
    sunder_foothold first = {
        .part = sunder_part_stored(&climber->ground, SUNDER_START, climber->entry++)};
    const uint32_t limit = distance_to_beat(&climber->to, UINT32_MAX);
    first.distance = measure(climber, &first.part, limit);
    if (first.distance < limit)
        offer(&climber->to, first);
}

bool sunder_climber_advance(sunder_climber *climber)
{
    if (climber->moves.count == 0)
        return false;
    if (climber->entry <
        SUNDER_MIN(climber->width, climber->ground.pool->stocks[SUNDER_START].count)) {
        weigh_entry(climber);
        return true;
    }
    if (climber->foothold == climber->from.count) {
        climber->from = climber->to;
        climber->to.count = climber->foothold = 0;
        if (climber->from.count > 0 && climber->from.best[0].distance == 0)
            sunder_part_derive(&climber->ground, &climber->from.best[0].part, &climber->found);
        return climber->from.count > 0 && climber->found.count == 0;
    }
    const sunder_goal_move *move = &climber->moves.items[climber->move];
    try_wrapping(climber, &climber->from.best[climber->foothold], move);
    if (!next_picks(climber, move) && ++climber->move == climber->moves.count) {
        climber->move = 0;
        climber->foothold++;
    }
    return true;
}
