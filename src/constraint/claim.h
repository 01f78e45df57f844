/* Regular constraints as claims about a subtree, each of which comes down to claims about the
 * subtree's children. */
#pragma once

#include "grammar/refiner.h"
#include "lang/constraint.h"

typedef enum sunder_claim_kind {
    SUNDER_MATCHES,      /* at the root; a repeated variable counts as two */
    SUNDER_OCCURS,       /* anywhere */
    SUNDER_OCCURS_TWICE, /* for a pattern of one node */
    SUNDER_COMPLETES,    /* some path holds a sequence from `step` on */
} sunder_claim_kind;

/* It has no padding, so it serves as a key. */
typedef struct sunder_claim {
    const sunder_pattern *pattern;
    const sunder_pattern *ignored; /* by a sequence */
    uint32_t kind;
    uint32_t step;
} sunder_claim;

/* Claims go by number. All zeros is none. */
typedef struct sunder_claims {
    SUNDER_VECTOR(sunder_claim) all;
    sunder_table numbers;
} sunder_claims;

void sunder_claims_release(sunder_claims *claims);

/* The demand that a constraint makes of a whole program. Borrows the constraint. */
uint32_t sunder_demand_of(sunder_claims *claims, const sunder_constraint *constraint);

/* Facts that together make a claim true. */
typedef struct sunder_proof {
    uint32_t count;
    sunder_fact facts[SUNDER_MAX_ARITY];
} sunder_proof;

typedef SUNDER_VECTOR(sunder_proof) sunder_proofs;

/* Appends all the ways in which a claim can be true of such a node. */
void sunder_claim_proofs(sunder_claims *claims, uint32_t claim, sunder_label label, uint32_t arity,
                         sunder_proofs *out);

/* Whether it is plain that no subtree makes both true. */
bool sunder_claims_clash(const sunder_claims *claims, uint32_t one, uint32_t other);
