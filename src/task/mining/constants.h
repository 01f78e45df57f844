/* Mining: the constants that a task's examples suggest. */
#pragma once

#include "lang/dsl.h"
#include "task/task.h"

typedef struct sunder_constant {
    sunder_value value;
    double weight; /* above 0 and at most 1: how strongly the examples suggest it */
} sunder_constant;

typedef struct sunder_constants {
    const sunder_constant *items; /* distinct, the heaviest first */
    uint32_t count;
} sunder_constants;

/* At most `most` constants of `type`, all in `arena`. All but the bounds come from a sample of
 * the examples, and the same examples always give the same constants.
 *
 *   string      separators, words that inputs share, and text of outputs that the inputs lack
 *   int         numbers that recur, lengths and bounds of outputs, and steps from input to output
 *   bit-vector  outputs
 *
 * Other types have none. Obvious constants such as 0 and "" are for the caller to add. */
sunder_constants sunder_mine_constants(const sunder_examples *examples, const sunder_type *type,
                                       uint32_t most, sunder_arena *arena);

/* The DSL with the constants that it asks to have mined. It lives in `arena`, and borrows from the
 * original. */
const sunder_dsl *sunder_dsl_with_constants(const sunder_dsl *dsl, const sunder_examples *examples,
                                            sunder_arena *arena);
