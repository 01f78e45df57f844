#include "guide/steps/tour.h"

/* Notes the variables of the state that the statement reads. Returns whether those are all. */
static bool locate(const sunder_state *state, const sunder_datum *result, sunder_step_move *move,
                   uint64_t *needed)
{
    uint32_t found = 0;
    for (uint32_t i = 0; i < result->action->arity; i++)
        for (uint32_t v = 0; v < state->count; v++)
            if (sunder_state_variable(state, v) == result->arguments[i]) {
                move->arguments[i] = (uint8_t)v;
                *needed |= (uint64_t)1 << v;
                found++;
            }
    return found == result->action->arity;
}

static sunder_stop survey(sunder_exercise *exercise, const sunder_state *state, uint64_t done,
                          sunder_random *random, sunder_arena *arena)
{
    sunder_step_move *rights = SUNDER_ARENA_NEW(arena, sunder_step_move, exercise->count);
    sunder_stop stop = {.exercise = exercise, .rights = rights};
    for (uint32_t s = 0; s < exercise->count; s++) {
        const sunder_datum *result = &exercise->results[s];
        sunder_step_move *move = &rights[stop.right_count];
        *move = (sunder_step_move){
            .action = (uint32_t)(result->action - exercise->bench.toolkit->actions.items)};
        if ((done >> s) & 1 || !locate(state, result, move, &stop.needed))
            continue;
        if (sunder_random_below(random, ++stop.right_count) == 0) {
            stop.taken = move;
            stop.made = result;
        }
    }
    return stop;
}

/* A random computed variable that is not needed, or 0 if there is none. */
static uint32_t pick_spare(const sunder_state *state, uint64_t needed, sunder_random *random)
{
    uint32_t spare = 0;
    uint32_t seen = 0;
    for (uint32_t v = state->given_count; v < state->count; v++)
        if (!((needed >> v) & 1) && sunder_random_below(random, ++seen) == 0)
            spare = v;
    return spare;
}

void sunder_tour_add(sunder_tour *tour, sunder_exercise *exercise, sunder_random *random,
                     sunder_arena *arena)
{
    sunder_state state = sunder_bench_start(&exercise->bench);
    uint64_t done = 0;
    for (uint32_t step = 0; step < exercise->count; step++) {
        const sunder_stop stop = survey(exercise, &state, done, random, arena);
        SUNDER_PUSH(&tour->states, state);
        SUNDER_PUSH(&tour->stops, stop);
        const uint32_t spare = pick_spare(&state, stop.needed, random);
        if (sunder_state_is_full(&state) && spare == 0)
            return;
        done |= (uint64_t)1 << (stop.made - exercise->results);
        state = sunder_state_after(&state, stop.taken, stop.made, spare);
    }
}
