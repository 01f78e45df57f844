/* From proposals to a weighted grammar. */
#pragma once

#include "guide/proposals/proposal.h"
#include "search/scout.h"

/* What Narcissus mixes. */
typedef enum sunder_signal {
    SUNDER_SIGNAL_PREFIX = 1,
    SUNDER_SIGNAL_FRAGMENTS = 2,
    SUNDER_SIGNAL_EXPLORATION = 4,
    SUNDER_SIGNAL_REPAIR = 8, /* a scout of its own; the grammar is the same without it */
} sunder_signal;

/* All zeros is Narcissus with every signal, for any search. */
typedef struct sunder_weighing {
    bool frequencies; /* the static baseline instead */
    uint32_t without; /* a set of signals */
    /* The grammar is for a bucket search that merges equivalent programs. That happens within a
     * non-terminal, so it gets fewer of them. */
    bool merging;
} sunder_weighing;

/* The same programs and rider as `grammar`, at other costs; it borrows from that. There may be no
 * proposals. */
sunder_guided sunder_proposals_weigh(const sunder_grammar *grammar,
                                     const sunder_proposals *proposals, sunder_weighing weighing);
