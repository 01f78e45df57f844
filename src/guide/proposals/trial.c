#include "guide/proposals/trial.h"

#include "base/allowance.h"
#include "constraint/rider.h"
#include "search/judge.h"

static bool is_whole(sunder_piece program)
{
    for (uint32_t i = 0; i < program.length; i++)
        if (program.rules[i] == SUNDER_HOLE)
            return false;
    return true;
}

uint64_t sunder_proposals_try(const sunder_proposals *proposals, const sunder_problem *problem,
                              uint64_t limit)
{
    sunder_judge judge;
    sunder_judge_init(&judge, problem);
    judge.filters = sunder_grammar_has_checks(problem->grammar);
    /* They are few, and longer than what a search tries first, so they get more steps. */
    sunder_judge_start_pass(&judge, 1);
    sunder_table tried = {0};
    for (uint32_t i = 0; i < proposals->count && tried.count < limit && sunder_claim_time(0); i++) {
        const sunder_piece program = proposals->items[i].program;
        const uint32_t known = tried.count;
        if (is_whole(program) &&
            sunder_table_intern(&tried, program.rules, program.length * sizeof(uint32_t)) == known)
            sunder_judge_offer(&judge, program.rules, NULL);
    }
    const uint64_t count = tried.count;
    sunder_table_release(&tried);
    sunder_judge_release(&judge);
    return count;
}
