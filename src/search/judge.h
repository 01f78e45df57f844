/* Tries candidates with the plain interpreter, and tells the listener of the good ones. */
#pragma once

#include "base/table.h"
#include "constraint/filter.h"
#include "search/search.h"

/* The best program so far that passes every example: fewest gaps first, then the cheapest. */
typedef struct sunder_best_draft {
    sunder_find find;             /* without a program while there is none */
    sunder_derivation derivation; /* empty unless it is in the problem's own grammar */
    sunder_arena arena;
} sunder_best_draft;

typedef struct sunder_judge {
    const sunder_problem *problem;
    uint32_t *order;      /* the examples, most selective first */
    int64_t *steps;       /* by example, open ones too: what a candidate may spend on it */
    uint32_t best_passed; /* of any program told so far */
    bool told_any;
    bool starved;             /* a candidate ran out of steps */
    bool may_get_more;        /* the steps are neither the user's choice nor at their limit */
    bool paused;              /* the listener asked to end the step */
    bool filters;             /* the grammar has checks, and the method leaves them to the judge */
    sunder_filter *filter[2]; /* for the problem's own grammar, and for a share's */
    uint64_t ruled_out;       /* candidates that failed a check */
    uint64_t evaluations;
    uint64_t scoring_evaluations; /* those spent on candidates that had already failed */
    uint64_t work;                /* in steps; lets a method pace itself without a clock */
    sunder_best_draft draft;
    sunder_table behaviours; /* of the drafts told, on the open examples */
    sunder_arena terms;
    sunder_arena values;
} sunder_judge;

void sunder_judge_init(sunder_judge *judge, const sunder_problem *problem);
/* Raises the default steps to those of that pass over the grammar; the first is 0. */
void sunder_judge_start_pass(sunder_judge *judge, uint32_t pass);
void sunder_judge_release(sunder_judge *judge);

/* False when programs are only counted, so that there is no need to try them. */
static inline bool sunder_judge_is_needed(const sunder_judge *judge)
{
    return judge->filters || judge->problem->listener || judge->problem->examples.count > 0;
}

#define SUNDER_FITS UINT32_MAX

/* Returns SUNDER_FITS, or the first example in `order` that the program fails. `derivation` is in
 * `grammar`; `cost` and `order` are as in sunder_find. One that fails a check is passed over. */
uint32_t sunder_judge_try(sunder_judge *judge, const sunder_grammar *grammar,
                          const uint32_t *derivation, sunder_cost cost, sunder_cost order);

/* The same for a program that comes out of turn, and so is at most a draft. */
uint32_t sunder_judge_propose(sunder_judge *judge, const uint32_t *derivation, sunder_cost order);

/* The same for a scout, whose program is passed over if it is beyond --max-cost. It is told as
 * `spelling`, a term of the same meaning, unless that is NULL. */
uint32_t sunder_judge_offer(sunder_judge *judge, const uint32_t *derivation,
                            const sunder_term *spelling);

/* Tells of the draft again, as a solution. */
void sunder_judge_settle(sunder_judge *judge);
