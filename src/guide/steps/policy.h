/* The step-wise network. It encodes each variable once, pools those into a view of a state, and
 * scores a statement as the sum of a term for its operator and one for each argument. */
#pragma once

#include <cJSON.h>
#include <string.h>

#include "guide/steps/state.h"
#include "learn/layers.h"
#include "learn/parameters.h"

/* The numbers in a variable's encoding, and in a state's outlook. */
#define SUNDER_ENCODING_WIDTH 96
#define SUNDER_OUTLOOK_WIDTH 64

typedef struct sunder_operator {
    const char *name;
    uint32_t arity;
    uint32_t number;        /* its column among the operators' terms */
    uint32_t first_pointer; /* the column of its first argument among the pointer terms */
} sunder_operator;

/* The column of the pointer terms that holds the logit that no later statement reads a variable. */
#define SUNDER_DROP_COLUMN 0

typedef struct sunder_policy {
    SUNDER_VECTOR(sunder_operator) operators;
    sunder_dense encoder[3];
    const sunder_tensor *roles;
    sunder_dense pooled, query, operator_terms, outlook;
    sunder_dense pointer, pointer_terms;
    const sunder_tensor *origins;
    sunder_dense appraiser[3];
    struct sunder_catalog *catalog; /* for training */
    sunder_arena arena;
} sunder_policy;

/* As `create` and `free` of a sunder_network, without the catalog. */
sunder_policy *sunder_policy_new(const cJSON *description, sunder_parameters *parameters,
                                 sunder_error *error);
void sunder_policy_free(sunder_policy *policy);

/* By action, in the arena; NULL for an action that the network has not learned. */
const sunder_operator *const *sunder_policy_match(const sunder_policy *policy,
                                                  const sunder_toolkit *toolkit,
                                                  sunder_arena *arena);

/* An input with room for so many rows of zeros, of which none is in use yet. */
static inline sunder_tensor *sunder_empty_rows(sunder_tape *tape, uint32_t room, uint32_t columns)
{
    sunder_tensor *tensor = sunder_tape_input(tape, room, columns);
    tensor->rows = 0;
    return tensor;
}

static inline void sunder_add_row(sunder_tensor *tensor, const float *row)
{
    memcpy(sunder_tensor_row(tensor, tensor->rows++), row, tensor->columns * sizeof *row);
}

/* [n][encoding] from [n][SUNDER_STEP_FEATURES]. */
const sunder_tensor *sunder_policy_encode(const sunder_policy *policy, sunder_tape *tape,
                                          const sunder_tensor *features);

typedef struct sunder_policy_reading {
    const uint32_t *first_row;      /* of each state, among the variables */
    const sunder_tensor *operators; /* [states][operators] */
    const sunder_tensor *pointers;  /* [variables][1 + arguments of all operators] */
    const sunder_tensor *outlooks;  /* [states][outlook] */
} sunder_policy_reading;

/* `variables` has the encodings of each state's variables in turn, and `targets` one a state. */
sunder_policy_reading sunder_policy_read(const sunder_policy *policy, sunder_tape *tape,
                                         const sunder_state *states, uint32_t count,
                                         const sunder_tensor *variables,
                                         const sunder_tensor *targets);

/* [n][1]: for statements that have run, how much likelier their results make it that they lead to
 * the target, in nats. Row by row, it takes the result's encoding, the sum of the arguments', the
 * outlook of the state before, and the operator's number. */
const sunder_tensor *sunder_policy_appraise(const sunder_policy *policy, sunder_tape *tape,
                                            const sunder_tensor *results,
                                            const sunder_tensor *arguments,
                                            const sunder_tensor *outlooks,
                                            const uint32_t *operators);
