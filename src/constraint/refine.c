#include "constraint/refine.h"

#include <stdlib.h>

#include "constraint/claim.h"
#include "constraint/merge.h"

enum {
    MOST_WORK = 200000000 /* about a second */
};

typedef struct prover {
    sunder_claims claims;
    sunder_proofs proofs;               /* for the rule at hand */
    SUNDER_VECTOR(uint32_t) proof_ends; /* by demand */
} prover;

static void list_proofs(sunder_refiner *r)
{
    prover *p = r->context;
    const sunder_label label = sunder_label_of(r->rule->head);
    p->proofs.count = p->proof_ends.count = 0;
    r->work += r->demands.count;
    for (size_t i = 0; i < r->demands.count; i++) {
        sunder_claim_proofs(&p->claims, sunder_demand_claim(r->demands.items[i]), label,
                            r->rule->arity, &p->proofs);
        SUNDER_PUSH(&p->proof_ends, (uint32_t)p->proofs.count);
    }
}

static sunder_finding judge_fact(sunder_refiner *r, sunder_fact fact)
{
    const prover *p = r->context;
    const sunder_demands *passed = &r->passed[fact.child];
    r->work += passed->count;
    for (size_t i = 0; i < passed->count; i++) {
        const uint32_t claim = sunder_demand_claim(passed->items[i]);
        const bool truth = sunder_demand_truth(passed->items[i]);
        if (claim == fact.claim)
            return truth ? SUNDER_PROVED : SUNDER_REFUTED;
        if (truth && sunder_claims_clash(&p->claims, claim, fact.claim))
            return SUNDER_REFUTED;
    }
    return SUNDER_UNDECIDED;
}

static sunder_finding judge_proof(sunder_refiner *r, const sunder_proof *proof, sunder_fact *open)
{
    sunder_finding all = SUNDER_PROVED;
    for (uint32_t i = proof->count; i-- > 0 && all != SUNDER_REFUTED;) {
        const sunder_finding one = judge_fact(r, proof->facts[i]);
        if (one == SUNDER_UNDECIDED)
            *open = proof->facts[i];
        if (one != SUNDER_PROVED)
            all = one;
    }
    return all;
}

static sunder_finding judge_claim(sunder_refiner *r, size_t demand, sunder_fact *open)
{
    const prover *p = r->context;
    sunder_finding any = SUNDER_REFUTED;
    const size_t first = demand ? p->proof_ends.items[demand - 1] : 0;
    for (size_t i = p->proof_ends.items[demand]; i-- > first && any != SUNDER_PROVED;) {
        sunder_fact fact = {0};
        const sunder_finding one = judge_proof(r, &p->proofs.items[i], &fact);
        if (one == SUNDER_UNDECIDED)
            *open = fact;
        if (one != SUNDER_REFUTED)
            any = one;
    }
    return any;
}

sunder_grammar *sunder_grammar_refine(sunder_grammar *grammar, const sunder_constraints *regular,
                                      sunder_error *error)
{
    prover p = {0};
    sunder_refiner refiner = {.grammar = grammar,
                              .judge = judge_claim,
                              .take_rule = list_proofs,
                              .context = &p,
                              .sorts = true,
                              .most_work = MOST_WORK};
    sunder_demands whole = {0};
    for (size_t i = 0; i < regular->count; i++)
        SUNDER_PUSH(&whole, sunder_demand_of(&p.claims, &regular->items[i]));
    sunder_sort_numbers(whole.items, whole.count);
    sunder_refiner_admit(&refiner, &whole);
    sunder_grammar *refined = sunder_refiner_finish(&refiner);
    free(whole.items);
    free(p.proofs.items);
    free(p.proof_ends.items);
    sunder_claims_release(&p.claims);
    sunder_grammar_free(grammar);
    sunder_grammar *merged = refined ? sunder_grammar_merge(refined) : NULL;
    if (merged)
        return merged;
    sunder_fail(error, "the constraints make the grammar too large; each (contains ...) or "
                       "(unique ...) can triple it, and a low --memory leaves less room");
    return NULL;
}
