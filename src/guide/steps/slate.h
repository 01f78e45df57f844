/* The likeliest next statements of some states, before any has run. */
#pragma once

#include "guide/steps/studio.h"
#include "search/heap/queue.h"

typedef struct sunder_contender {
    float score;
    uint32_t parent;
    sunder_step_move move;
} sunder_contender;

/* What the network made of a parent. */
typedef struct sunder_prospect {
    float outlook[SUNDER_OUTLOOK_WIDTH];
    uint32_t spare; /* the variable to drop if it is full */
} sunder_prospect;

/* All zeros is an empty one. */
typedef struct sunder_slate {
    const sunder_state *parents; /* the best first */
    uint32_t parent_count;
    SUNDER_VECTOR(sunder_prospect) prospects; /* of the parents that have been read */
    SUNDER_VECTOR(sunder_contender) contenders;
    sunder_points worst_first; /* their `index` is among the contenders */
    uint32_t room;
    bool divided; /* it takes only the statements that fall to this share */
} sunder_slate;

/* Scores as keys of a queue. */
static inline sunder_cost sunder_score_key(float score)
{
    return (sunder_cost)(score * (float)SUNDER_BIT);
}

void sunder_slate_start(sunder_slate *list, const sunder_state *parents, uint32_t count,
                        uint32_t room, bool divided);
void sunder_slate_discard(sunder_slate *list);

/* Whether no parent that has yet to be read could add to it. */
bool sunder_slate_is_complete(const sunder_slate *list);
/* Has the network read a few more parents. */
void sunder_slate_extend(sunder_slate *list, sunder_studio *studio);
