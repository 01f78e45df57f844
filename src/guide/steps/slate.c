#include "guide/steps/slate.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/random.h"

enum {
    BATCH = 16,
    STATE_WORK = 3000,
    VARIABLE_WORK = 500,
    MOVE_WORK = 4,
    PROPOSAL_WORK = 60,
};

/* No statement is proposed below this probability, which bounds how many one state has. */
static const float LEAST_CHANCE = 1e-5F;

/* The statements of one action in one state. Their chances are products of one factor an argument,
 * so sums and maxima over all of them come from those over each argument. */
typedef struct menu {
    const sunder_action *action;
    uint32_t counts[SUNDER_MAX_ARITY];
    const uint8_t *choices[SUNDER_MAX_ARITY];
    float *factors[SUNDER_MAX_ARITY]; /* by choice; the greatest is 1 */
    float peak;                       /* the score of the likeliest */
    float mass;                       /* of all, as a multiple of the likeliest */
} menu;

typedef struct expansion {
    sunder_slate *list;
    sunder_studio *studio;
    const sunder_state *state;
    sunder_contender next;
    float bar; /* the chance that a statement needs */
} expansion;

void sunder_slate_start(sunder_slate *list, const sunder_state *parents, uint32_t count,
                        uint32_t room, bool divided)
{
    list->parents = parents;
    list->parent_count = count;
    list->room = room;
    list->divided = divided;
    list->prospects.count = list->contenders.count = list->worst_first.count = 0;
    SUNDER_RESERVE(&list->prospects, count);
    SUNDER_RESERVE(&list->contenders, room);
    SUNDER_RESERVE(&list->worst_first, room);
}

void sunder_slate_discard(sunder_slate *list)
{
    free(list->prospects.items);
    free(list->contenders.items);
    free(list->worst_first.items);
}

/* That a contender must beat. */
static float worst_score(const sunder_slate *list)
{
    return list->contenders.count < list->room
               ? -INFINITY
               : list->contenders.items[list->worst_first.items[0].index].score;
}

bool sunder_slate_is_complete(const sunder_slate *list)
{
    const size_t next = list->prospects.count;
    return next == list->parent_count || list->parents[next].score <= worst_score(list);
}

static void raise_bar(expansion *at)
{
    const float bar = expf(worst_score(at->list) - at->state->score);
    at->bar = SUNDER_MAX(bar, LEAST_CHANCE);
}

static bool falls_to_this_share(const expansion *at, uint32_t arity)
{
    const sunder_mission *mission = &at->studio->mission;
    const uint64_t path = at->state->path + sunder_move_hash(at->state, &at->next.move, arity);
    return sunder_scramble(path) % mission->shares == mission->share;
}

static void propose(expansion *at, uint32_t arity, float chance)
{
    sunder_slate *list = at->list;
    if (!(chance > at->bar) || (list->divided && !falls_to_this_share(at, arity)))
        return;
    at->next.score = at->state->score + logf(chance);
    sunder_point point = {.cost = sunder_score_key(at->next.score)};
    if (list->contenders.count < list->room) {
        point.index = (uint32_t)list->contenders.count++;
        sunder_queue_push(&list->worst_first, point);
    } else {
        point.index = list->worst_first.items[0].index;
        sunder_queue_replace_top(&list->worst_first, point);
    }
    list->contenders.items[point.index] = at->next;
    at->studio->work += PROPOSAL_WORK;
    raise_bar(at);
}

static void propose_all(expansion *at, const menu *options, uint32_t position, float chance)
{
    if (position == options->action->arity) {
        propose(at, position, chance);
        return;
    }
    at->studio->work += (uint64_t)MOVE_WORK * options->counts[position];
    for (uint32_t i = 0; i < options->counts[position]; i++)
        if (chance * options->factors[position][i] > at->bar) {
            at->next.move.arguments[position] = options->choices[position][i];
            propose_all(at, options, position + 1, chance * options->factors[position][i]);
        }
}

/* Both orders of the arguments are one statement. */
static void propose_pairs(expansion *at, const menu *options, float chance)
{
    const float *first = options->factors[0];
    const float *second = options->factors[1];
    for (uint32_t i = 0; i < options->counts[0] && 2 * chance > at->bar; i++)
        for (uint32_t j = 0; j <= i; j++) {
            at->next.move.arguments[0] = options->choices[0][j];
            at->next.move.arguments[1] = options->choices[0][i];
            propose(at, 2, chance * (first[j] * second[i] + (j < i ? first[i] * second[j] : 0)));
        }
}

/* The variables of one type in one state. */
typedef struct selection {
    uint32_t count;
    uint8_t variables[SUNDER_MOST_VARIABLES];
} selection;

static void fill_menu(menu *options, const selection *by_type, const float *pointers,
                      uint32_t stride, sunder_arena *arena)
{
    options->mass = 1;
    for (uint32_t i = 0; i < options->action->arity; i++) {
        const selection *typed = &by_type[options->action->parameters[i]];
        float *factors = SUNDER_ARENA_NEW(arena, float, typed->count);
        float peak = -INFINITY;
        float mass = 0;
        for (uint32_t c = 0; c < typed->count; c++) {
            factors[c] = pointers[(size_t)typed->variables[c] * stride + i];
            peak = SUNDER_MAX(peak, factors[c]);
        }
        for (uint32_t c = 0; c < typed->count; c++)
            mass += factors[c] = expf(factors[c] - peak);
        options->counts[i] = typed->count;
        options->choices[i] = typed->variables;
        options->factors[i] = factors;
        options->peak += peak;
        options->mass *= mass;
    }
}

static void expand(expansion *at, const sunder_policy_reading *reading, uint32_t row)
{
    sunder_studio *studio = at->studio;
    sunder_arena *arena = &studio->tape.arena;
    const sunder_toolkit *toolkit = studio->bench.toolkit;
    selection *by_type = SUNDER_ARENA_NEW(arena, selection, toolkit->types.count);
    for (uint32_t t = 0; t < toolkit->types.count; t++)
        by_type[t].count = sunder_state_select(at->state, t, by_type[t].variables);

    menu *menus = SUNDER_ARENA_NEW(arena, menu, toolkit->actions.count);
    const float *pointers = sunder_tensor_row(reading->pointers, reading->first_row[row]);
    uint32_t count = 0;
    float peak = -INFINITY;
    for (uint32_t a = 0; a < toolkit->actions.count; a++) {
        const sunder_operator *known = studio->operators[a];
        if (!known)
            continue;
        menus[count].action = &toolkit->actions.items[a];
        menus[count].peak = sunder_tensor_row(reading->operators, row)[known->number];
        fill_menu(&menus[count], by_type, pointers + known->first_pointer,
                  reading->pointers->columns, arena);
        peak = SUNDER_MAX(peak, menus[count].peak);
        count += menus[count].mass > 0;
    }
    float total = 0;
    for (menu *options = menus; options < menus + count; options++)
        total += options->mass * expf(options->peak - peak);

    raise_bar(at);
    for (const menu *options = menus; options < menus + count; options++) {
        const sunder_action *action = options->action;
        const float chance = expf(options->peak - peak) / total;
        at->next.move = (sunder_step_move){.action = (uint32_t)(action - toolkit->actions.items)};
        if (sunder_action_primitive(action)->commutative &&
            action->parameters[0] == action->parameters[1])
            propose_pairs(at, options, chance);
        else
            propose_all(at, options, 0, chance);
    }
}

/* Without the drop head, that is the oldest. */
static uint32_t choose_spare(const sunder_studio *studio, const sunder_state *state,
                             const sunder_policy_reading *reading, uint32_t row)
{
    const float *logits =
        sunder_tensor_row(reading->pointers, reading->first_row[row]) + SUNDER_DROP_COLUMN;
    const size_t stride = reading->pointers->columns;
    uint32_t spare = state->given_count;
    for (uint32_t v = spare; v < state->count && !studio->options.without_drop; v++)
        if (logits[v * stride] > logits[spare * stride])
            spare = v;
    return spare;
}

static sunder_policy_reading read_states(sunder_studio *studio, const sunder_state *states,
                                         uint32_t count)
{
    sunder_tensor *variables = sunder_empty_rows(
        &studio->tape, count * (studio->bench.given_count + SUNDER_SLOTS), SUNDER_ENCODING_WIDTH);
    sunder_tensor *targets = sunder_empty_rows(&studio->tape, count, SUNDER_ENCODING_WIDTH);
    for (const sunder_state *state = states; state < states + count; state++) {
        sunder_add_row(targets, studio->bench.target.encoding);
        for (uint32_t v = 0; v < state->count; v++)
            sunder_add_row(variables, sunder_state_variable(state, v)->encoding);
    }
    studio->work += (uint64_t)STATE_WORK * count + (uint64_t)VARIABLE_WORK * variables->rows;
    return sunder_policy_read(studio->policy, &studio->tape, states, count, variables, targets);
}

void sunder_slate_extend(sunder_slate *list, sunder_studio *studio)
{
    const uint32_t first = (uint32_t)list->prospects.count;
    const uint32_t batch = SUNDER_MIN(list->parent_count - first, BATCH);
    const sunder_policy_reading reading = read_states(studio, list->parents + first, batch);
    for (uint32_t row = 0; row < batch; row++) {
        const sunder_state *state = &list->parents[first + row];
        sunder_prospect *prospect = &list->prospects.items[list->prospects.count++];
        memcpy(prospect->outlook, sunder_tensor_row(reading.outlooks, row),
               sizeof prospect->outlook);
        prospect->spare = choose_spare(studio, state, &reading, row);
        expand(&(expansion){list, studio, state, .next.parent = first + row}, &reading, row);
    }
}
