#include "constraint/rider.h"

#include <stdlib.h>

void sunder_rider_attach(sunder_grammar *grammar, const sunder_dsl *dsl,
                         const sunder_constraints *constraints)
{
    if (constraints->count == 0)
        return;
    bool checks = false;
    for (size_t i = 0; i < constraints->count; i++)
        checks |= constraints->items[i].kind != SUNDER_SAME;
    sunder_buffer bytes = {0};
    sunder_pack_word(&bytes, checks ? dsl->count : 0);
    for (uint32_t i = 0; checks && i < dsl->count; i++)
        sunder_pack_word(&bytes, sunder_label_of(dsl->entries[i].term));
    for (size_t i = 0; i < constraints->count; i++)
        sunder_constraint_pack(&bytes, &constraints->items[i]);
    sunder_grammar_set_rider(grammar, bytes.items, bytes.count);
    free(bytes.items);
}

static sunder_cursor bytes_of(const sunder_grammar *grammar)
{
    return (sunder_cursor){grammar->rider, grammar->rider + grammar->rider_size};
}

sunder_rider sunder_rider_of(const sunder_grammar *grammar)
{
    sunder_rider rider = {0};
    if (grammar->rider_size == 0)
        return rider;
    sunder_cursor in = bytes_of(grammar);
    rider.order_count = (uint32_t)sunder_unpack_word(&in);
    sunder_label *order = SUNDER_ARENA_NEW(&rider.arena, sunder_label, rider.order_count);
    sunder_unpack_bytes(&in, order, rider.order_count * sizeof *order);
    rider.order = order;
    while (in.next < in.end) {
        const sunder_constraint constraint = sunder_constraint_unpack(&in, &rider.arena);
        SUNDER_PUSH(constraint.kind == SUNDER_SAME ? &rider.identities : &rider.checks, constraint);
    }
    return rider;
}

void sunder_rider_release(sunder_rider *rider)
{
    free(rider->checks.items);
    free(rider->identities.items);
    sunder_arena_release(&rider->arena);
}

bool sunder_grammar_has_checks(const sunder_grammar *grammar)
{
    if (grammar->rider_size == 0)
        return false;
    sunder_cursor in = bytes_of(grammar);
    return sunder_unpack_word(&in) > 0;
}
