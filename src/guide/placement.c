#include "guide/placement.h"

#include "base/table.h"

typedef struct refiner {
    const sunder_grammar *original;
    const sunder_slotting *slotting;
    sunder_arena *arena; /* the new grammar's */
    SUNDER_VECTOR(sunder_placement) placements;
    SUNDER_VECTOR(sunder_nonterminal) nonterminals;
    size_t rule_count;
    /* These give one more than the number of a new non-terminal, or 0 until there is one. */
    uint32_t *anywhere; /* by original; most arguments come here, and are spared the table */
    sunder_table slotted;
    SUNDER_VECTOR(uint32_t) numbers; /* of `slotted` */
    const uint32_t **arguments;      /* by original rule: those of its last copy */
} refiner;

static uint32_t *number_in_slot(refiner *r, sunder_placement wanted)
{
    const uint32_t key = sunder_table_intern(&r->slotted, &wanted, sizeof wanted);
    if (key == r->numbers.count)
        SUNDER_PUSH(&r->numbers, 0);
    return &r->numbers.items[key];
}

static void add_nonterminal(refiner *r, sunder_placement wanted, const sunder_rule *above,
                            uint32_t position)
{
    sunder_nonterminal copy = r->original->nonterminals[wanted.nonterminal];
    const sunder_primitive *callee = above ? sunder_rule_callee(above) : NULL;
    if (callee && wanted.slot != r->slotting->anywhere) {
        copy.parent = callee->name;
        copy.position = position;
    }
    copy.first_rule = (uint32_t)r->rule_count;
    r->rule_count += copy.rule_count;
    SUNDER_PUSH(&r->placements, wanted);
    SUNDER_PUSH(&r->nonterminals, copy);
}

static inline uint32_t place(refiner *r, sunder_placement wanted, const sunder_rule *above,
                             uint32_t position)
{
    uint32_t *number = wanted.slot == r->slotting->anywhere ? &r->anywhere[wanted.nonterminal]
                                                            : number_in_slot(r, wanted);
    if (*number == 0) {
        add_nonterminal(r, wanted, above, position);
        *number = (uint32_t)r->placements.count;
    }
    return *number - 1;
}

static const uint32_t *place_arguments(refiner *r, uint32_t number, uint64_t above)
{
    const sunder_rule *rule = &r->original->rules[number];
    uint32_t *arguments = SUNDER_ARENA_NEW(r->arena, uint32_t, rule->arity);
    for (uint32_t i = 0; i < rule->arity; i++) {
        const uint64_t slot = r->slotting->below(r->slotting->context, above, number, i);
        arguments[i] = place(r, (sunder_placement){rule->arguments[i], slot}, rule, i);
    }
    return arguments;
}

/* Copies of a rule share their arguments where they can. */
static inline const uint32_t *arguments_of(refiner *r, uint32_t number, uint64_t above)
{
    const sunder_rule *rule = &r->original->rules[number];
    if (rule->arity == 0)
        return rule->arguments;
    if (!r->arguments[number] || !r->slotting->by_parent || rule->head->kind == SUNDER_TERM_LAMBDA)
        r->arguments[number] = place_arguments(r, number, above);
    return r->arguments[number];
}

/* Finds all the non-terminals, unless they have too many rules. */
static bool explore(refiner *r)
{
    place(r, (sunder_placement){SUNDER_START, r->slotting->root}, NULL, 0);
    for (size_t i = 0; i < r->placements.count; i++) {
        const sunder_placement at = r->placements.items[i];
        SUNDER_EACH_RULE (rule, r->original, at.nonterminal)
            arguments_of(r, (uint32_t)(rule - r->original->rules), at.slot);
        if (r->rule_count > r->slotting->most_rules)
            return false;
    }
    return true;
}

static sunder_guided assemble(refiner *r, sunder_grammar *grammar)
{
    grammar->type = r->original->type;
    grammar->nonterminal_count = (uint32_t)r->nonterminals.count;
    grammar->nonterminals = sunder_arena_copy(r->arena, r->nonterminals.items,
                                              r->nonterminals.count * sizeof(sunder_nonterminal));
    grammar->rules = SUNDER_ARENA_NEW(r->arena, sunder_rule, r->rule_count);
    grammar->rule_count = (uint32_t)r->rule_count;
    grammar->rider = r->original->rider;
    grammar->rider_size = r->original->rider_size;
    const sunder_guided guided = {grammar, SUNDER_NEW(uint32_t, r->rule_count)};
    for (size_t i = 0, made = 0; i < r->placements.count; i++) {
        const sunder_placement at = r->placements.items[i];
        SUNDER_EACH_RULE (rule, r->original, at.nonterminal) {
            const uint32_t origin = (uint32_t)(rule - r->original->rules);
            guided.origins[made] = origin;
            grammar->rules[made++] = (sunder_rule){rule->head, arguments_of(r, origin, at.slot),
                                                   rule->arity, rule->cost};
        }
    }
    return guided;
}

sunder_placed sunder_place(const sunder_grammar *grammar, const sunder_slotting *slotting)
{
    sunder_grammar *made = SUNDER_NEW(sunder_grammar, 1);
    refiner r = {grammar, slotting, &made->arena,
                 .anywhere = SUNDER_NEW(uint32_t, grammar->nonterminal_count),
                 .arguments = SUNDER_NEW(const uint32_t *, grammar->rule_count)};
    sunder_placed placed = {0};
    if (explore(&r)) {
        placed = (sunder_placed){assemble(&r, made), r.placements.items};
    } else {
        sunder_grammar_free(made);
        free(r.placements.items);
    }
    sunder_table_release(&r.slotted);
    free(r.nonterminals.items);
    free(r.numbers.items);
    free(r.anywhere);
    free((void *)r.arguments);
    return placed;
}
