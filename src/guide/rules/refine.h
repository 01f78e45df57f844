/* The grammar that a predictor weighs: a non-terminal for each slot that it tells apart. */
#pragma once

#include "guide/rules/choice.h"
#include "search/scout.h"

typedef struct sunder_refined {
    sunder_guided guided;     /* at the original's costs */
    sunder_context *contexts; /* of its non-terminals; release with free */
} sunder_refined;

/* `heads` has the topic of each rule's head. The root has a slot of its own, and so have the
 * arguments of the rules that are `chosen`; NULL chooses none. If the result would pass
 * SUNDER_MAX_RULES, none are. */
sunder_refined sunder_refine_by_slot(const sunder_grammar *grammar, const sunder_topic *heads,
                                     const bool *chosen);
