#include "guide/data/rivals.h"

#include "base/table.h"
#include "guide/data/quality.h"
#include "guide/data/tree.h"
#include "search/heap/enumerator.h"

enum {
    MOST_RIVALS = 200,
    MOST_CANDIDATES = 3000,
    MEMORY = 64 << 20,
};

/* A hash of its results; 0 if it is never defined. */
static uint64_t behaviour_of(const sunder_term *term, const sunder_type *type,
                             const sunder_inputs *probes)
{
    uint64_t hash = 0;
    for (uint32_t i = 0; i < probes->count; i++) {
        sunder_machine machine = sunder_inputs_machine(probes);
        sunder_value result;
        if (sunder_evaluate(&machine, term, probes->rows[i], &result) &&
            sunder_inputs_admit(probes, type, result))
            hash = sunder_value_hash(type, result, hash + i);
    }
    return hash;
}

/* False if it leaves out an input, or needs a mined constant. */
static bool describe(const sunder_grammar *grammar, const uint32_t *derivation, sunder_rival *rival)
{
    *rival = (sunder_rival){.size = (uint32_t)sunder_derivation_length(grammar, derivation)};
    uint32_t inputs = 0;
    for (uint32_t i = 0; i < rival->size; i++) {
        const sunder_rule *rule = &grammar->rules[derivation[i]];
        if (sunder_is_stand_in(rule->head))
            return false;
        inputs |= rule->head->kind == SUNDER_TERM_INPUT ? 1U << rule->head->index : 0;
        rival->calls += rule->arity > 0;
    }
    return inputs == (1U << sunder_type_arity(grammar->type)) - 1;
}

sunder_rivals sunder_rivals_find(const sunder_grammar *grammar, const sunder_inputs *probes,
                                 sunder_arena *arena)
{
    sunder_rival *rivals = SUNDER_ARENA_NEW(arena, sunder_rival, MOST_RIVALS);
    sunder_table behaviours = {0};
    sunder_enumerator *enumerator = sunder_enumerator_new(grammar, NULL, MEMORY);
    sunder_cost cost = 0;
    for (uint32_t i = 0; i < MOST_CANDIDATES && behaviours.count < MOST_RIVALS &&
                         sunder_enumerator_next(enumerator, &cost) == SUNDER_SEARCH_RUNNING;
         i++) {
        const uint32_t *derivation = sunder_enumerator_derivation(enumerator);
        sunder_rival rival;
        if (!describe(grammar, derivation, &rival) || !sunder_enumerator_admits(enumerator))
            continue;
        const uint64_t behaviour =
            behaviour_of(sunder_grammar_term(grammar, derivation, probes->arena),
                         sunder_type_result(grammar->type), probes);
        if (!behaviour)
            continue;
        const uint32_t known = behaviours.count;
        const uint32_t number = sunder_table_intern(&behaviours, &behaviour, sizeof behaviour);
        if (number == known || rival.size < rivals[number].size) {
            rival.term = sunder_grammar_term(grammar, derivation, arena);
            rivals[number] = rival;
        }
    }
    const uint32_t count = behaviours.count;
    sunder_enumerator_free(enumerator);
    sunder_table_release(&behaviours);
    return (sunder_rivals){rivals, count};
}

bool sunder_rivals_beat(sunder_rivals rivals, uint32_t size, uint32_t calls,
                        const sunder_inputs *inputs, const sunder_type *type,
                        const sunder_value *outputs)
{
    for (const sunder_rival *rival = rivals.items; rival < rivals.items + rivals.count; rival++)
        if (rival->size < size && rival->calls < calls &&
            sunder_program_gives(rival->term, inputs, type, outputs))
            return true;
    return false;
}
