#include "search/deduce/goal.h"

enum {
    INVERSE_WORK = 8,
    APPLY_WORK = 20,
};

uint32_t sunder_attempt_spent(const sunder_ground *ground, const sunder_attempt *attempt)
{
    const sunder_levels *levels = &ground->pool->levels;
    const sunder_goal_move *move = attempt->move;
    uint32_t spent = attempt->goal->spent + sunder_rule_level(levels, move->rule);
    for (uint32_t step = 0; step < attempt->step; step++)
        spent += attempt->picked[step].level;
    for (uint32_t step = attempt->step + 1; step < move->rule->arity; step++)
        spent += levels->lowest[move->rule->arguments[move->way.order[step]]];
    return spent;
}

bool sunder_attempt_wants(const sunder_ground *ground, const sunder_attempt *attempt,
                          sunder_arena *arena, sunder_want *wants)
{
    const sunder_goal_move *move = attempt->move;
    sunder_value known[SUNDER_MAX_ARITY];
    sunder_inversion in = {.type = ground->pool->stocks[attempt->goal->nonterminal].type,
                           .known = known,
                           .step = attempt->step,
                           .way = &move->way,
                           .primitive = move->rule->head->primitive,
                           .arena = arena};
    const uint64_t work = sunder_type_is_scalar(in.type) ? INVERSE_WORK : 3 * INVERSE_WORK;
    for (uint32_t i = 0; i < ground->columns.count; i++) {
        in.result = &attempt->goal->wants[i];
        for (uint32_t step = 0; step < attempt->step; step++)
            known[step] = sunder_part_value(ground, &attempt->picked[step], i);
        ground->pool->work += work;
        if (in.result->kind == SUNDER_WANT_ANY)
            wants[i] = sunder_want_any;
        else if (!move->way.invert(&in, &wants[i]))
            return false;
    }
    return true;
}

const sunder_part *sunder_attempt_extend(const sunder_attempt *attempt, sunder_part next,
                                         sunder_arena *arena)
{
    sunder_part *parts = SUNDER_ARENA_NEW(arena, sunder_part, attempt->step + 1);
    for (uint32_t step = 0; step < attempt->step; step++)
        parts[step] = attempt->picked[step];
    parts[attempt->step] = next;
    return parts;
}

sunder_part sunder_part_stored(const sunder_ground *ground, uint32_t nonterminal, uint32_t entry)
{
    return (sunder_part){.level = ground->pool->stocks[nonterminal].levels[entry],
                         .nonterminal = nonterminal,
                         .entry = entry};
}

static bool compute_values(const sunder_ground *ground, sunder_part *part, sunder_arena *arena)
{
    sunder_pool *pool = ground->pool;
    const sunder_goal_move *move = part->move;
    sunder_value *values = SUNDER_ARENA_NEW(arena, sunder_value, ground->columns.count);
    part->values = values;
    for (uint32_t i = 0; i < ground->columns.count; i++) {
        sunder_value arguments[SUNDER_MAX_ARITY];
        for (uint32_t step = 0; step < move->rule->arity; step++)
            arguments[move->way.order[step]] = sunder_part_value(ground, &part->operands[step], i);
        sunder_machine machine = {
            .arena = arena, .steps = pool->judge->steps[pool->examples[ground->columns.of[i]]]};
        pool->work += APPLY_WORK;
        if (!sunder_apply(move->rule->head->primitive, &machine, arguments, &values[i]))
            return false;
    }
    return true;
}

bool sunder_part_complete(const sunder_ground *ground, const sunder_attempt *attempt, bool evaluate,
                          sunder_arena *arena, sunder_part *part)
{
    *part = (sunder_part){.level = sunder_attempt_spent(ground, attempt) - attempt->goal->spent +
                                   part->level,
                          .nonterminal = attempt->goal->nonterminal,
                          .move = attempt->move,
                          .operands = sunder_attempt_extend(attempt, *part, arena)};
    return !evaluate || compute_values(ground, part, arena);
}

void sunder_part_derive(const sunder_ground *ground, const sunder_part *part,
                        sunder_derivation *out)
{
    const sunder_goal_move *move = part->move;
    if (!move) {
        sunder_pool_derive(ground->pool, part->nonterminal, part->entry, out);
        return;
    }
    SUNDER_PUSH(out, (uint32_t)(move->rule - ground->pool->grammar->rules));
    for (uint32_t position = 0; position < move->rule->arity; position++)
        for (uint32_t step = 0; step < move->rule->arity; step++)
            if (move->way.order[step] == position)
                sunder_part_derive(ground, &part->operands[step], out);
}

bool sunder_parts_agree(const sunder_ground *ground, const sunder_part *a, const sunder_part *b)
{
    for (uint32_t i = 0; i < ground->columns.count; i++)
        if (!sunder_value_equal(ground->pool->stocks[a->nonterminal].type,
                                sunder_part_value(ground, a, i), sunder_part_value(ground, b, i)))
            return false;
    return true;
}
