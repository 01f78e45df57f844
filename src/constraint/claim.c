#include "constraint/claim.h"

#include <stdlib.h>

void sunder_claims_release(sunder_claims *claims)
{
    free(claims->all.items);
    sunder_table_release(&claims->numbers);
}

static uint32_t number_of(sunder_claims *claims, sunder_claim claim)
{
    const uint32_t number = sunder_table_intern(&claims->numbers, &claim, sizeof claim);
    if (number == claims->all.count)
        SUNDER_PUSH(&claims->all, claim);
    return number;
}

uint32_t sunder_demand_of(sunder_claims *claims, const sunder_constraint *constraint)
{
    sunder_claim claim = {&constraint->pattern, .kind = SUNDER_OCCURS};
    if (constraint->kind == SUNDER_UNIQUE)
        claim.kind = SUNDER_OCCURS_TWICE;
    if (constraint->kind == SUNDER_SEQUENCE)
        claim = (sunder_claim){&constraint->pattern, &constraint->other, SUNDER_COMPLETES, 0};
    return sunder_demand(number_of(claims, claim), constraint->kind == SUNDER_CONTAINS);
}

static void prove_by_any_child(sunder_claims *claims, sunder_claim claim, uint32_t arity,
                               sunder_proofs *out)
{
    for (uint32_t i = 0; i < arity; i++)
        SUNDER_PUSH(out, (sunder_proof){1, {{i, number_of(claims, claim)}}});
}

static void prove_match(sunder_claims *claims, const sunder_pattern *pattern, sunder_proofs *out)
{
    sunder_proof proof = {0};
    for (uint32_t i = 0; i < sunder_pattern_child_count(pattern); i++) {
        const sunder_claim below = {&pattern->children[i], .kind = SUNDER_MATCHES};
        if (!sunder_pattern_is_variable(below.pattern))
            proof.facts[proof.count++] = (sunder_fact){i, number_of(claims, below)};
    }
    SUNDER_PUSH(out, proof);
}

static void prove_twice(sunder_claims *claims, sunder_claim claim, bool here, uint32_t arity,
                        sunder_proofs *out)
{
    const sunder_claim once = {claim.pattern, .kind = SUNDER_OCCURS};
    prove_by_any_child(claims, here ? once : claim, arity, out);
    const uint32_t number = number_of(claims, once);
    for (uint32_t i = 0; !here && i < arity; i++)
        for (uint32_t j = i + 1; j < arity; j++)
            SUNDER_PUSH(out, (sunder_proof){2, {{i, number}, {j, number}}});
}

/* Once a sequence has begun, it never pays to pass over its next member. */
static void prove_sequence(sunder_claims *claims, sunder_claim claim, sunder_label label,
                           uint32_t arity, sunder_proofs *out)
{
    const bool advances = sunder_pattern_lists(&claim.pattern->children[claim.step], label);
    if (claim.step == 0 || !(advances || sunder_pattern_lists(claim.ignored, label)))
        prove_by_any_child(claims, claim, arity, out);
    if (!advances)
        return;
    if (++claim.step == claim.pattern->arity)
        SUNDER_PUSH(out, (sunder_proof){0});
    else
        prove_by_any_child(claims, claim, arity, out);
}

void sunder_claim_proofs(sunder_claims *claims, uint32_t claim, sunder_label label, uint32_t arity,
                         sunder_proofs *out)
{
    const sunder_claim own = claims->all.items[claim];
    const bool here = sunder_pattern_admits(own.pattern, label, arity);
    if (own.kind == SUNDER_COMPLETES)
        prove_sequence(claims, own, label, arity, out);
    else if (own.kind == SUNDER_OCCURS_TWICE)
        prove_twice(claims, own, here, arity, out);
    else if (here)
        prove_match(claims, own.pattern, out);
    if (own.kind == SUNDER_OCCURS)
        prove_by_any_child(claims, own, arity, out);
}

bool sunder_claims_clash(const sunder_claims *claims, uint32_t one, uint32_t other)
{
    const sunder_claim *a = &claims->all.items[one];
    const sunder_claim *b = &claims->all.items[other];
    if (a->kind != SUNDER_MATCHES || b->kind != SUNDER_MATCHES)
        return false;
    for (uint32_t i = 0; i < a->pattern->label_count; i++)
        if (sunder_pattern_lists(b->pattern, a->pattern->labels[i]))
            return false;
    return true;
}
