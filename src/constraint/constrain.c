#include "constraint/constrain.h"

#include <stdlib.h>

#include "constraint/refine.h"
#include "constraint/rider.h"
#include "grammar/mass.h"
#include "grammar/size_bound.h"

typedef struct selection {
    sunder_constraints regular;
    sunder_constraints riding;
} selection;

static void select_one(selection *chosen, sunder_constraint constraint)
{
    const bool regular = sunder_constraint_is_regular(&constraint);
    /* A pattern that must occur does so all the more with its variables apart. */
    if (regular || constraint.kind == SUNDER_CONTAINS)
        SUNDER_PUSH(&chosen->regular, constraint);
    if (!regular)
        SUNDER_PUSH(&chosen->riding, constraint);
}

static void select_redundancies(selection *chosen, const sunder_dsl *dsl, sunder_pruning pruning)
{
    for (size_t i = 0; i < dsl->constraints.count; i++) {
        const sunder_constraint constraint = dsl->constraints.items[i];
        if (constraint.kind == SUNDER_SAME && pruning == SUNDER_PRUNE_BY_VALUE)
            SUNDER_PUSH(&chosen->riding, constraint);
        else if (constraint.kind != SUNDER_SAME && pruning == SUNDER_PRUNE_BY_SHAPE)
            select_one(chosen, constraint);
    }
}

/* The bound on size comes last, since it multiplies the rules. */
static sunder_grammar *compile(const sunder_dsl *dsl, const sunder_type *type, sunder_bounds bounds,
                               const sunder_constraints *regular, const sunder_weights *weights,
                               sunder_error *error)
{
    if (regular->count == 0)
        return sunder_grammar_compile(dsl, type, &bounds, weights, error);
    sunder_bounds any_size = bounds;
    any_size.size = 0;
    sunder_grammar *grammar = sunder_grammar_compile(dsl, type, &any_size, weights, error);
    if (grammar)
        grammar = sunder_grammar_refine(grammar, regular, error);
    /* Bucket search rounds each rule's cost, and so needs the costs to stay where they were. */
    const bool conditional = !bounds.every_typing;
    if (grammar && conditional)
        sunder_grammar_condition(grammar);
    return grammar && bounds.size
               ? sunder_grammar_bound_size(grammar, bounds.size, conditional, error)
               : grammar;
}

sunder_grammar *sunder_grammar_constrained(const sunder_dsl *dsl, const sunder_type *type,
                                           sunder_bounds bounds, sunder_pruning pruning,
                                           const sunder_weights *weights, sunder_error *error)
{
    selection chosen = {0};
    for (size_t i = 0; i < dsl->constraints.count; i++)
        if (!dsl->constraints.items[i].redundant)
            select_one(&chosen, dsl->constraints.items[i]);
    bounds.every_typing = pruning == SUNDER_PRUNE_BY_VALUE && chosen.riding.count == 0;
    /* A redundant program may be the only one of its kind that the user's constraints admit. */
    const bool unconstrained = chosen.regular.count + chosen.riding.count == 0;
    bounds.no_repetition = unconstrained && pruning == SUNDER_PRUNE_BY_SHAPE;
    if (unconstrained)
        select_redundancies(&chosen, dsl, pruning);

    sunder_grammar *grammar = compile(dsl, type, bounds, &chosen.regular, weights, error);
    if (grammar)
        sunder_rider_attach(grammar, dsl, &chosen.riding);
    free(chosen.regular.items);
    free(chosen.riding.items);
    return grammar;
}
