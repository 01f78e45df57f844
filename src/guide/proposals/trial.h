/* Trying the proposals that have no holes, before any search. */
#pragma once

#include "guide/proposals/proposal.h"
#include "search/search.h"

/* Tries each distinct one that the problem allows, up to `limit`, and returns how many that made.
 * The listener hears of the best so far, as drafts if they fit; none is told as a solution. */
uint64_t sunder_proposals_try(const sunder_proposals *proposals, const sunder_problem *problem,
                              uint64_t limit);
