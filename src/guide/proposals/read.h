/* From what an LLM wrote to proposals. */
#pragma once

#include "guide/proposals/proposal.h"

/* Any text gives a proposal, in bounded time, until the allowance is overdue. Release its arena. */
sunder_proposals sunder_proposals_read(const sunder_grammar *grammar, const char *const *texts,
                                       uint32_t count);
