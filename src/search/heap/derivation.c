/* Spells out the enumerator's current program. */
#include "search/heap/streams.h"

/* Writes the rules of the point's production, and leaves its holes for later. */
static void write_point(sunder_enumerator *enumerator, sunder_point point)
{
    const line *on = &enumerator->lines.items[point.line];
    /* The next node is likely to be far away; fetch it while this one's rule is read. */
    if (point.index > 0)
        __builtin_prefetch(&on->source->programs.items[point.index]);
    const uint32_t *tuple = &enumerator->indices.items[on->tuple];
    sunder_prefix prefix = production(enumerator, &on->production);
    for (uint32_t i = 0; i < prefix.rule_count; i++)
        SUNDER_PUSH(&enumerator->derivation, prefix.rules[i]);
    for (uint32_t hole = prefix.hole_count; hole-- > 0;)
        SUNDER_PUSH(
            &enumerator->unwritten,
            (subprogram){prefix.holes[hole], hole == on->moving ? point.index : tuple[hole]});
}

static void write_first(sunder_enumerator *enumerator, uint32_t nonterminal)
{
    uint32_t number = enumerator->first_rules[nonterminal];
    const sunder_rule *rule = &enumerator->grammar->rules[number];
    SUNDER_PUSH(&enumerator->derivation, number);
    for (uint32_t hole = rule->arity; hole-- > 0;)
        SUNDER_PUSH(&enumerator->unwritten, (subprogram){rule->arguments[hole], 0});
}

const uint32_t *sunder_enumerator_derivation(sunder_enumerator *enumerator)
{
    enumerator->derivation.count = 0;
    write_point(enumerator, enumerator->root.queue.items[0]);
    while (enumerator->unwritten.count > 0) {
        subprogram next = enumerator->unwritten.items[--enumerator->unwritten.count];
        if (next.index == 0)
            write_first(enumerator, next.nonterminal);
        else
            write_point(enumerator,
                        enumerator->streams[next.nonterminal].programs.items[next.index]);
    }
    return enumerator->derivation.items;
}
