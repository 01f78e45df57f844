/* From the start down, each non-terminal becomes one for each set of demands that is made of it. A
 * rule passes demands on to its arguments. Where it can do so in several ways, those are the leaves
 * of a decision tree, so no program takes two. */
#include "constraint/refine.h"

#include <stdlib.h>

#include "constraint/claim.h"
#include "constraint/merge.h"
#include "grammar/builder.h"
#include "grammar/sets.h"

enum {
    MOST_WORK = 200000000, /* about a second */
    RULE_WORK = 100,
    NOTHING = INT32_MAX, /* ends every set of demands, since none may be empty */
};

typedef struct refined {
    uint32_t nonterminal;
    uint32_t demands; /* the number of a set */
} refined;

typedef SUNDER_VECTOR(uint32_t) numbers;

typedef struct refiner {
    const sunder_grammar *grammar;
    sunder_claims claims;
    sunder_sets demand_sets;
    sunder_builder builder;
    sunder_table numbers;
    SUNDER_VECTOR(refined) origins; /* of the new non-terminals */
    uint64_t work;

    /* The rule at hand. */
    uint32_t owner;
    const sunder_rule *rule;
    sunder_set demands;
    sunder_proofs proofs;
    numbers proof_ends;               /* by demand */
    numbers passed[SUNDER_MAX_ARITY]; /* the demands on each argument so far */
    numbers sorted;
} refiner;

static uint32_t nonterminal_for(refiner *r, uint32_t old, const numbers *demands)
{
    r->sorted.count = 0;
    for (size_t i = 0; i <= demands->count; i++)
        SUNDER_PUSH(&r->sorted, i < demands->count ? demands->items[i] : NOTHING);
    sunder_sort_numbers(r->sorted.items, r->sorted.count);
    const refined wanted = {old,
                            sunder_sets_intern(&r->demand_sets, r->sorted.items, r->sorted.count)};
    const uint32_t number = sunder_table_intern(&r->numbers, &wanted, sizeof wanted);
    if (number == r->origins.count) {
        SUNDER_PUSH(&r->origins, wanted);
        sunder_builder_nonterminal(&r->builder, r->grammar->nonterminals[old]);
    }
    return number;
}

typedef enum verdict {
    REFUTED,
    PROVED,
    OPEN,
} verdict;

static verdict judge_fact(refiner *r, sunder_fact fact)
{
    const numbers *passed = &r->passed[fact.child];
    r->work += passed->count;
    for (size_t i = 0; i < passed->count; i++) {
        const uint32_t demand = passed->items[i];
        if (demand / 2 == fact.claim)
            return demand % 2 ? PROVED : REFUTED;
        if (demand % 2 && sunder_claims_clash(&r->claims, demand / 2, fact.claim))
            return REFUTED;
    }
    return OPEN;
}

/* Of these two, an open one sets `open` to a fact that is still undecided. */
static verdict judge_proof(refiner *r, const sunder_proof *proof, sunder_fact *open)
{
    verdict all = PROVED;
    for (uint32_t i = proof->count; i-- > 0 && all != REFUTED;) {
        const verdict one = judge_fact(r, proof->facts[i]);
        if (one == OPEN)
            *open = proof->facts[i];
        if (one != PROVED)
            all = one;
    }
    return all;
}

static verdict judge_claim(refiner *r, size_t demand, sunder_fact *open)
{
    verdict any = REFUTED;
    const size_t first = demand ? r->proof_ends.items[demand - 1] : 0;
    for (size_t i = r->proof_ends.items[demand]; i-- > first && any != PROVED;) {
        sunder_fact fact = {0};
        const verdict one = judge_proof(r, &r->proofs.items[i], &fact);
        if (one == OPEN)
            *open = fact;
        if (one != REFUTED)
            any = one;
    }
    return any;
}

static void add_rule(refiner *r)
{
    uint32_t arguments[SUNDER_MAX_ARITY];
    sunder_rule rule = *r->rule;
    for (uint32_t i = 0; i < rule.arity; i++)
        arguments[i] = nonterminal_for(r, rule.arguments[i], &r->passed[i]);
    rule.arguments = arguments;
    sunder_builder_rule(&r->builder, r->owner, rule);
    r->work += RULE_WORK;
}

/* Adds a rule for each way to meet the demands from `next` on. */
static void meet(refiner *r, size_t next)
{
    for (; next < r->proof_ends.count && r->work < MOST_WORK; next++) {
        sunder_fact open = {0};
        const verdict claim = judge_claim(r, next, &open);
        for (uint32_t truth = 0; claim == OPEN && truth < 2; truth++) {
            SUNDER_PUSH(&r->passed[open.child], 2 * open.claim + truth);
            meet(r, next);
            r->passed[open.child].count--;
        }
        if (claim != (r->demands.items[next] % 2 ? PROVED : REFUTED))
            return;
    }
    add_rule(r);
}

static void refine_rule(refiner *r, const sunder_rule *rule)
{
    const sunder_label label = sunder_label_of(rule->head);
    r->rule = rule;
    r->proofs.count = r->proof_ends.count = 0;
    r->work += r->demands.count;
    for (const uint32_t *demand = r->demands.items; *demand != NOTHING; demand++) {
        sunder_claim_proofs(&r->claims, *demand / 2, label, rule->arity, &r->proofs);
        SUNDER_PUSH(&r->proof_ends, (uint32_t)r->proofs.count);
    }
    meet(r, 0);
}

static sunder_grammar *expand(refiner *r, const sunder_constraints *regular, sunder_error *error)
{
    numbers whole = {0};
    for (size_t i = 0; i < regular->count; i++)
        SUNDER_PUSH(&whole, sunder_demand_of(&r->claims, &regular->items[i]));
    nonterminal_for(r, SUNDER_START, &whole);
    free(whole.items);
    for (r->owner = 0; r->owner < r->origins.count; r->owner++) {
        const refined origin = r->origins.items[r->owner];
        r->demands = r->demand_sets.all.items[origin.demands];
        SUNDER_EACH_RULE (rule, r->grammar, origin.nonterminal)
            refine_rule(r, rule);
        if (r->work >= MOST_WORK) {
            sunder_fail(error, "the constraints make the grammar too large; each (contains ...) "
                               "or (unique ...) can triple it");
            return NULL;
        }
    }
    return sunder_grammar_merge(sunder_builder_finish(&r->builder, r->grammar->type));
}

sunder_grammar *sunder_grammar_refine(sunder_grammar *grammar, const sunder_constraints *regular,
                                      sunder_error *error)
{
    refiner r = {.grammar = grammar};
    sunder_grammar *result = expand(&r, regular, error);
    sunder_grammar_free(grammar);
    sunder_claims_release(&r.claims);
    sunder_sets_release(&r.demand_sets);
    sunder_builder_release(&r.builder);
    sunder_table_release(&r.numbers);
    free(r.origins.items);
    free(r.proofs.items);
    free(r.proof_ends.items);
    for (uint32_t i = 0; i < SUNDER_MAX_ARITY; i++)
        free(r.passed[i].items);
    free(r.sorted.items);
    return result;
}
