#include "guide/placement.h"

#include <string.h>

#include "base/table.h"

typedef struct refiner {
    const sunder_grammar *original;
    const sunder_slotting *slotting;
    sunder_arena *arena;  /* the new grammar's */
    sunder_table numbers; /* of the placements and the new non-terminals */
    SUNDER_VECTOR(sunder_placement) placements;
    SUNDER_VECTOR(sunder_nonterminal) nonterminals;
    uint32_t *anywhere; /* by original: its copy for any slot, or the start until it has one */
    size_t rule_count;
    sunder_table borrowed;
    SUNDER_VECTOR(const void *) copies; /* of `borrowed` */
    sunder_rule *patterns;              /* by original rule: its last copy, or zeros */
} refiner;

/* Where the copy of a type or a head is kept; it holds NULL at first. */
static const void **copy_of(refiner *r, const void *original)
{
    const uint32_t number = sunder_table_intern(&r->borrowed, &original, sizeof original);
    if (number == r->copies.count)
        SUNDER_PUSH(&r->copies, NULL);
    return &r->copies.items[number];
}

static uint32_t place(refiner *r, sunder_placement wanted, const char *parent, uint32_t position)
{
    const uint32_t number = sunder_table_intern(&r->numbers, &wanted, sizeof wanted);
    if (number < r->placements.count)
        return number;
    sunder_nonterminal copy = r->original->nonterminals[wanted.nonterminal];
    const void **type = copy_of(r, copy.type);
    if (!*type)
        *type = sunder_type_copy(r->arena, copy.type);
    copy.type = *type;
    if (parent) {
        copy.parent = parent;
        copy.position = position;
    } else if (copy.parent) {
        copy.parent = sunder_arena_string(r->arena, copy.parent, strlen(copy.parent));
    }
    copy.first_rule = (uint32_t)r->rule_count;
    r->rule_count += copy.rule_count;
    SUNDER_PUSH(&r->placements, wanted);
    SUNDER_PUSH(&r->nonterminals, copy);
    return number;
}

/* Most arguments come here, so it spares them the table. */
static uint32_t place_anywhere(refiner *r, uint32_t nonterminal)
{
    if (r->anywhere[nonterminal] == SUNDER_START)
        r->anywhere[nonterminal] =
            place(r, (sunder_placement){nonterminal, r->slotting->anywhere}, NULL, 0);
    return r->anywhere[nonterminal];
}

static void make_pattern(refiner *r, uint32_t number, uint64_t above)
{
    const sunder_rule *rule = &r->original->rules[number];
    sunder_rule *copy = &r->patterns[number];
    const void **head = copy_of(r, rule->head);
    if (!*head)
        *head = sunder_term_copy(r->arena, rule->head);
    uint32_t *arguments = SUNDER_ARENA_NEW(r->arena, uint32_t, rule->arity);
    *copy = (sunder_rule){*head, arguments, rule->arity, rule->cost};
    const sunder_primitive *callee = sunder_rule_callee(copy);
    for (uint32_t i = 0; i < rule->arity; i++) {
        const uint32_t below = rule->arguments[i];
        const uint64_t slot = r->slotting->below(r->slotting->context, above, number, i);
        arguments[i] = slot == r->slotting->anywhere ? place_anywhere(r, below)
                                                     : place(r, (sunder_placement){below, slot},
                                                             callee ? callee->name : NULL, i);
    }
}

/* Copies of a rule share their arguments where they can. */
static const sunder_rule *copy_rule(refiner *r, uint32_t number, uint64_t above)
{
    const sunder_rule *pattern = &r->patterns[number];
    if (!pattern->head || pattern->head->kind == SUNDER_TERM_LAMBDA ||
        (pattern->arity > 0 && !r->slotting->by_parent))
        make_pattern(r, number, above);
    return pattern;
}

/* Finds all the non-terminals, unless they have too many rules. */
static bool explore(refiner *r)
{
    place(r, (sunder_placement){SUNDER_START, r->slotting->root}, NULL, 0);
    for (size_t i = 0; i < r->placements.count; i++) {
        const sunder_placement at = r->placements.items[i];
        SUNDER_EACH_RULE (rule, r->original, at.nonterminal)
            copy_rule(r, (uint32_t)(rule - r->original->rules), at.slot);
        if (r->rule_count > r->slotting->most_rules)
            return false;
    }
    return true;
}

static sunder_guided assemble(refiner *r, sunder_grammar *grammar)
{
    grammar->type = sunder_type_copy(r->arena, r->original->type);
    grammar->nonterminal_count = (uint32_t)r->nonterminals.count;
    grammar->nonterminals = sunder_arena_copy(r->arena, r->nonterminals.items,
                                              r->nonterminals.count * sizeof(sunder_nonterminal));
    grammar->rules = SUNDER_ARENA_NEW(r->arena, sunder_rule, r->rule_count);
    sunder_grammar_set_rider(grammar, r->original->rider, r->original->rider_size);
    const sunder_guided guided = {grammar, SUNDER_NEW(uint32_t, r->rule_count)};
    for (size_t i = 0; i < r->placements.count; i++) {
        const sunder_placement at = r->placements.items[i];
        SUNDER_EACH_RULE (rule, r->original, at.nonterminal) {
            const uint32_t origin = (uint32_t)(rule - r->original->rules);
            guided.origins[grammar->rule_count] = origin;
            grammar->rules[grammar->rule_count++] = *copy_rule(r, origin, at.slot);
        }
    }
    return guided;
}

sunder_placed sunder_place(const sunder_grammar *grammar, const sunder_slotting *slotting)
{
    sunder_grammar *made = SUNDER_NEW(sunder_grammar, 1);
    refiner r = {grammar, slotting, &made->arena,
                 .anywhere = SUNDER_NEW(uint32_t, grammar->nonterminal_count),
                 .patterns = SUNDER_NEW(sunder_rule, grammar->rule_count)};
    sunder_placed placed = {0};
    if (explore(&r)) {
        placed = (sunder_placed){assemble(&r, made), r.placements.items};
    } else {
        sunder_grammar_free(made);
        free(r.placements.items);
    }
    sunder_table_release(&r.numbers);
    sunder_table_release(&r.borrowed);
    free(r.nonterminals.items);
    free(r.copies.items);
    free(r.anywhere);
    free(r.patterns);
    return placed;
}
