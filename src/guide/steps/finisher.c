#include "guide/steps/finisher.h"

#include <stdlib.h>

#include "guide/steps/rack.h"

enum {
    /* Of one kind, for one load of the rack. */
    MOST_MOVES = 1024,
    /* A second statement is tried while all pairs together cost about what reading the states does.
     */
    MOST_PAIRS = 1 << 14,
};

typedef SUNDER_VECTOR(sunder_step_move) moves;
typedef SUNDER_VECTOR(const sunder_state *) states;

struct sunder_finisher {
    sunder_rack rack;
    uint32_t type_count;
    states *waiting; /* by the type of their newest variable */
    moves firsts;
    moves *seconds; /* by the type of the first's result */
    uint32_t next;  /* among the firsts */
    sunder_arena arena;
};

sunder_finisher *sunder_finisher_new(sunder_studio *studio)
{
    sunder_finisher *finisher = SUNDER_NEW(sunder_finisher, 1);
    sunder_rack_init(&finisher->rack, studio);
    finisher->type_count = (uint32_t)studio->toolkit.types.count;
    finisher->waiting = SUNDER_NEW(states, finisher->type_count);
    finisher->seconds = SUNDER_NEW(moves, finisher->type_count);
    return finisher;
}

void sunder_finisher_free(sunder_finisher *finisher)
{
    if (!finisher)
        return;
    for (uint32_t t = 0; t < finisher->type_count; t++) {
        free(finisher->waiting[t].items);
        free(finisher->seconds[t].items);
    }
    free(finisher->waiting);
    free(finisher->seconds);
    free(finisher->firsts.items);
    sunder_rack_release(&finisher->rack);
    sunder_arena_release(&finisher->arena);
    free(finisher);
}

size_t sunder_finisher_memory(const sunder_finisher *finisher)
{
    return finisher->rack.columns.size + finisher->rack.layout.arena.size;
}

void sunder_finisher_add(sunder_finisher *finisher, const sunder_state *state)
{
    SUNDER_PUSH(&finisher->waiting[sunder_state_variable(state, state->count - 1)->type], state);
}

/* The moves of one action that read the peg `focus` first at `position`, and no peg before it. */
typedef struct listing {
    const sunder_rack *rack;
    const sunder_action *action;
    uint32_t focus;
    uint32_t position;
    sunder_step_move move;
    moves *out;
} listing;

static void list_from(listing *list, uint32_t position)
{
    if (position == list->action->arity) {
        SUNDER_PUSH(list->out, list->move);
        return;
    }
    const uint32_t end = position == list->position ? list->focus + 1 : list->rack->peg_count;
    for (uint32_t peg = list->focus + (position < list->position);
         peg < end && list->out->count < MOST_MOVES; peg++)
        if (list->rack->pegs[peg].type == list->action->parameters[position]) {
            list->move.arguments[position] = (uint8_t)peg;
            list_from(list, position + 1);
        }
}

static void list_moves(const sunder_rack *rack, uint32_t focus, bool final, moves *out)
{
    out->count = 0;
    for (uint32_t a = 0; a < rack->toolkit->actions.count; a++) {
        const sunder_action *action = &rack->toolkit->actions.items[a];
        const uint32_t positions = sunder_action_primitive(action)->commutative ? 1 : action->arity;
        for (uint32_t i = 0; i < positions && (!final || action->result == 0); i++)
            if (action->parameters[i] == rack->pegs[focus].type)
                list_from(&(listing){rack, action, focus, i, {.action = a}, out}, 0);
    }
}

static void load(sunder_finisher *finisher, states *queue)
{
    sunder_rack *rack = &finisher->rack;
    const uint32_t lanes = SUNDER_MIN(rack->layout.batch_lanes, SUNDER_LANES);
    const uint32_t count = (uint32_t)SUNDER_MIN(queue->count, lanes);
    queue->count -= count;
    sunder_rack_load(rack, queue->items + queue->count, count);
    list_moves(rack, SUNDER_PEG_NEWEST, false, &finisher->firsts);
    for (uint32_t t = 0; t < finisher->type_count; t++) {
        moves *seconds = &finisher->seconds[t];
        rack->pegs[SUNDER_PEG_INTERIM].type = t;
        list_moves(rack, SUNDER_PEG_INTERIM, true, seconds);
        if (!rack->native || finisher->firsts.count * seconds->count > MOST_PAIRS)
            seconds->count = 0;
    }
    finisher->next = 0;
}

static sunder_mask lanes_of(const sunder_rack *rack, const sunder_step_move *move)
{
    sunder_mask lanes = SUNDER_ALL_LANES;
    for (uint32_t i = 0; i < rack->toolkit->actions.items[move->action].arity; i++)
        lanes &= rack->pegs[move->arguments[i]].lanes;
    return lanes;
}

/* Runs a move on the variables of one lane, with the plain interpreter. NULL if it is undefined. */
static const sunder_datum *replay(sunder_finisher *finisher, sunder_studio *studio,
                                  const sunder_step_move *move, uint32_t lane)
{
    const sunder_datum *arguments[SUNDER_MAX_ARITY];
    const sunder_action *action = &studio->toolkit.actions.items[move->action];
    for (uint32_t i = 0; i < action->arity; i++)
        arguments[i] = finisher->rack.pegs[move->arguments[i]].data[lane];
    sunder_datum *made = SUNDER_ARENA_NEW(&finisher->arena, sunder_datum, 1);
    return sunder_bench_apply(&studio->bench, action, arguments, &finisher->arena, made) ? made
                                                                                         : NULL;
}

/* `first` is NULL if `last` is the only statement. Otherwise it has run on the first example. */
static void check(sunder_finisher *finisher, sunder_studio *studio, const sunder_step_move *first,
                  const sunder_step_move *last, sunder_mask lanes)
{
    sunder_rack *rack = &finisher->rack;
    studio->candidates += sunder_mask_count(lanes);
    for (uint32_t c = 0; lanes && c < rack->layout.checked_count; c++) {
        if (first && c > 0)
            lanes = sunder_rack_compute(rack, first, c, lanes);
        lanes = sunder_rack_match(rack, last, c, lanes);
    }
    SUNDER_EACH_LANE_IN (lane, lanes) {
        sunder_arena_reset(&finisher->arena);
        const sunder_datum **interim = &rack->pegs[SUNDER_PEG_INTERIM].data[lane];
        if (first && !(*interim = replay(finisher, studio, first, lane)))
            continue;
        const sunder_datum *made = replay(finisher, studio, last, lane);
        if (made && made->hash == studio->bench.target.hash) {
            studio->found = made;
            return;
        }
    }
}

/* All that begin with the next first statement, up to one that fits. */
static void try_endings(sunder_finisher *finisher, sunder_studio *studio)
{
    sunder_rack *rack = &finisher->rack;
    const sunder_step_move *first = &finisher->firsts.items[finisher->next++];
    const uint32_t type = studio->toolkit.actions.items[first->action].result;
    const moves *seconds = &finisher->seconds[type];
    sunder_mask lanes = lanes_of(rack, first);
    if (type == 0)
        check(finisher, studio, NULL, first, lanes);
    if (studio->found || seconds->count == 0)
        return;
    lanes = sunder_rack_compute(rack, first, 0, lanes);
    for (size_t i = 0; lanes && i < seconds->count && !studio->found; i++)
        check(finisher, studio, first, &seconds->items[i],
              lanes & lanes_of(rack, &seconds->items[i]));
}

bool sunder_finisher_advance(sunder_finisher *finisher, sunder_studio *studio, bool flush)
{
    for (uint32_t t = 0; t < finisher->type_count && finisher->next == finisher->firsts.count; t++)
        while (finisher->next == finisher->firsts.count &&
               finisher->waiting[t].count >= (flush ? 1 : SUNDER_LANES))
            load(finisher, &finisher->waiting[t]);
    if (finisher->next == finisher->firsts.count)
        return false;
    while (finisher->next < finisher->firsts.count && !sunder_studio_rests(studio))
        try_endings(finisher, studio);
    return true;
}
