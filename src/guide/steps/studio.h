/* What the parts of one step-wise search share. */
#pragma once

#include "guide/steps/memo.h"
#include "guide/steps/stepwise.h"

/* A part returns once it has done this much work, in rough nanoseconds. */
#define SUNDER_STINT 100000

/* That statements run on. */
#define SUNDER_MOST_STEP_EXAMPLES 32

typedef struct sunder_studio {
    sunder_stepwise options;
    sunder_mission mission; /* less the memo's memory */
    const sunder_policy *policy;
    sunder_toolkit toolkit;
    const sunder_operator *const *operators; /* by action */
    sunder_tape tape;
    sunder_memo memo;
    uint32_t examples[SUNDER_MOST_STEP_EXAMPLES]; /* the bench's, among the problem's */
    sunder_bench bench;
    uint64_t work;             /* in this advance, besides the bench's and the memo's */
    uint64_t candidates;       /* tried, and not yet reported */
    const sunder_datum *found; /* it equals the target, and lasts until its part runs again */
    sunder_arena arena;
} sunder_studio;

/* Starts on the judge's first few examples. Returns false if the search is of no use here. It must
 * not move afterwards, and needs releasing either way. */
bool sunder_studio_open(sunder_studio *studio, const sunder_stepwise *options,
                        const sunder_mission *mission);
void sunder_studio_release(sunder_studio *studio);

/* Ends every variable, since values that were equal may differ on the new example. Does nothing
 * and returns false if the bench has that example, or no room for it. */
bool sunder_studio_add_example(sunder_studio *studio, uint32_t example);

static inline uint64_t sunder_studio_work(const sunder_studio *studio)
{
    return studio->work + studio->bench.work + studio->memo.work;
}

/* Whether a part should return. */
static inline bool sunder_studio_rests(const sunder_studio *studio)
{
    return studio->found || sunder_studio_work(studio) >= SUNDER_STINT;
}

/* Starts the count of work anew, and ends what is on the tape. */
static inline void sunder_studio_tidy(sunder_studio *studio)
{
    studio->work = studio->bench.work = studio->memo.work = 0;
    sunder_tape_reset(&studio->tape);
}
