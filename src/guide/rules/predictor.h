/* The rule predictor: from a task's examples to weights for a grammar's rules. */
#pragma once

#include "learn/tape.h"
#include "search/scout.h"

/* What sunder_rules_network creates. */
typedef struct sunder_predictor sunder_predictor;

typedef enum sunder_refinement {
    /* For searches that keep a bank for each non-terminal: at most the root is set apart. */
    SUNDER_REFINE_LITTLE,
    /* A non-terminal for each parent and position; in a large grammar, for each likely one. */
    SUNDER_REFINE_BY_PARENT,
} sunder_refinement;

/* The same programs and rider as `grammar`, weighted for these examples. The probabilities of each
 * non-terminal sum to 1, and every rule keeps a part of its own. The result borrows from `grammar`.
 * Resets the tape. Its last bits may differ from one kind of processor to another. */
sunder_guided sunder_predict(const sunder_predictor *predictor, sunder_tape *tape,
                             const sunder_grammar *grammar, const sunder_examples *examples,
                             sunder_refinement refinement);
