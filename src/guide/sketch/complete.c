/* A stroke's number stands for the claim that a term completes it. A program belongs to the first
 * sketch that it completes, so no program comes twice. Where no demand is left, holes share the old
 * rules. */
#include "guide/sketch/complete.h"

#include <stdlib.h>

#include "grammar/refiner.h"

enum {
    MOST_WORK = 20000000 /* about a second */
};

static const sunder_stroke *stroke_of(const sunder_refiner *r, uint32_t demand)
{
    const sunder_easel *easel = r->context;
    return easel->strokes.items[sunder_demand_claim(demand)];
}

/* Whether an argument completes a stroke, by the demands on it so far. */
static sunder_finding judge_argument(sunder_refiner *r, uint32_t argument,
                                     const sunder_stroke *stroke)
{
    const sunder_demands *passed = &r->passed[argument];
    r->work += 1 + passed->count;
    for (size_t i = 0; i < passed->count; i++) {
        const sunder_stroke *known = stroke_of(r, passed->items[i]);
        const bool completes = sunder_demand_truth(passed->items[i]);
        if (completes ? sunder_strokes_clash(known, stroke) : sunder_stroke_covers(known, stroke))
            return SUNDER_REFUTED;
        if (completes && sunder_stroke_covers(stroke, known))
            return SUNDER_PROVED;
    }
    return sunder_is_hole(stroke) ? SUNDER_PROVED : SUNDER_UNDECIDED;
}

static sunder_finding judge_rule(sunder_refiner *r, size_t index, sunder_fact *open)
{
    const sunder_stroke *stroke = stroke_of(r, r->demands.items[index]);
    if (!sunder_stroke_admits(r->context, stroke, r->rule))
        return SUNDER_REFUTED;
    sunder_finding all = SUNDER_PROVED;
    for (uint32_t i = r->rule->arity; all != SUNDER_REFUTED && i-- > 0;) {
        const sunder_finding one = judge_argument(r, i, &stroke->children[i]);
        if (one == SUNDER_UNDECIDED)
            *open = (sunder_fact){i, stroke->children[i].number};
        if (one != SUNDER_PROVED)
            all = one;
    }
    return all;
}

/* The programs that complete one sketch and none before it. */
static void admit(sunder_refiner *r, const sunder_stroke *const *roots, uint32_t last)
{
    sunder_demands made = {0};
    if (!sunder_is_hole(roots[last]))
        SUNDER_PUSH(&made, sunder_demand(roots[last]->number, true));
    for (uint32_t i = 0; i < last; i++)
        SUNDER_PUSH(&made, sunder_demand(roots[i]->number, false));
    sunder_refiner_admit(r, &made);
    free(made.items);
}

sunder_grammar *sunder_easel_complete(sunder_easel *easel, const sunder_stroke *const *roots,
                                      uint32_t count, sunder_error *error)
{
    const sunder_grammar *grammar = easel->grammar;
    sunder_refiner refiner = {grammar, judge_rule, .context = easel, .most_work = MOST_WORK};
    /* A sketch that is a bare hole leaves nothing for those after it. */
    for (uint32_t i = 0; i < count && !(i > 0 && sunder_is_hole(roots[i - 1])); i++)
        admit(&refiner, roots, i);
    sunder_grammar *completions = sunder_refiner_finish(&refiner);
    if (completions)
        sunder_grammar_set_rider(completions, grammar->rider, grammar->rider_size);
    else
        sunder_fail(
            error,
            "the sketches make the grammar too large; give fewer that overlap, raise --memory, or "
            "leave out the bounds on depth and size");
    return completions;
}
