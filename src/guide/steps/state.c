#include "guide/steps/state.h"

#include "base/random.h"

bool sunder_state_holds(const sunder_state *state, uint64_t hash)
{
    for (uint32_t i = 0; i < state->count; i++)
        if (sunder_state_variable(state, i)->hash == hash)
            return true;
    return false;
}

uint32_t sunder_state_select(const sunder_state *state, uint32_t type, uint8_t *variables)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < state->count; i++)
        if (sunder_state_variable(state, i)->type == type)
            variables[count++] = (uint8_t)i;
    return count;
}

uint64_t sunder_move_hash(const sunder_state *state, const sunder_step_move *move, uint32_t arity)
{
    uint64_t hash = move->action;
    for (uint32_t i = 0; i < arity; i++)
        hash = sunder_scramble(hash + sunder_state_variable(state, move->arguments[i])->hash);
    return hash;
}

static void drop(sunder_state *state, uint32_t variable)
{
    const uint64_t older = ((uint64_t)1 << variable) - 1;
    state->key -= sunder_state_variable(state, variable)->hash;
    state->unused = (state->unused & older) | ((state->unused >> 1) & ~older);
    state->count--;
    for (uint32_t slot = variable - state->given_count; slot + 1 < SUNDER_SLOTS; slot++)
        state->slots[slot] = state->slots[slot + 1];
}

sunder_state sunder_state_after(const sunder_state *state, const sunder_step_move *move,
                                const sunder_datum *made, uint32_t spare)
{
    sunder_state next = *state;
    next.path += sunder_move_hash(state, move, made->action->arity);
    for (uint32_t i = 0; i < made->action->arity; i++)
        next.unused &= ~((uint64_t)1 << move->arguments[i]);
    if (sunder_state_is_full(state))
        drop(&next, spare);
    next.key += made->hash;
    next.unused |= (uint64_t)1 << next.count;
    next.slots[next.count++ - next.given_count] = made;
    return next;
}
