/* What an LLM proposed for a task, in the terms of the task's grammar. */
#pragma once

#include "grammar/grammar.h"

/* Stands in a derivation for one program of the non-terminal that is due there. */
#define SUNDER_HOLE UINT32_MAX
/* No partial derivation is deeper, so it is safe to recurse on one. */
#define SUNDER_MAX_PROPOSAL_DEPTH 64

/* Rules and holes, each rule before its arguments. Never empty. */
typedef struct sunder_piece {
    const uint32_t *rules;
    uint32_t length;
} sunder_piece;

typedef struct sunder_proposal {
    sunder_piece program; /* of SUNDER_START; a lone hole at worst */
    /* What could be read beneath its holes. Each starts with a rule, of whichever non-terminal
     * suits it best, and may have holes itself. */
    const sunder_piece *fragments;
    uint32_t fragment_count;
    uint32_t count; /* of the completions with this text */
} sunder_proposal;

/* All zeros is none. */
typedef struct sunder_proposals {
    sunder_proposal *items; /* in the order of their first appearance */
    uint32_t count;
    sunder_arena arena; /* owns all of it */
} sunder_proposals;
