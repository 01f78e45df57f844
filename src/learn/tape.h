/* Holds what layers compute and, in training, remembers their order so as to find gradients. The
 * same model code thus serves training and inference. */
#pragma once

#include "base/arena.h"
#include "base/error.h"
#include "learn/tensor.h"

typedef enum sunder_tape_mode {
    SUNDER_TAPE_FORWARD,
    SUNDER_TAPE_GRADIENTS,
} sunder_tape_mode;

typedef struct sunder_tape {
    sunder_arena arena; /* also for the indices that layers borrow; emptied by a reset */
    sunder_tape_mode mode;
    const struct sunder_blas *blas;
    const struct sunder_tape_entry *last;
} sunder_tape;

/* Fails if OpenBLAS cannot be loaded. Release the tape either way. */
bool sunder_tape_open(sunder_tape *tape, sunder_tape_mode mode, sunder_error *error);
/* Ends its tensors but keeps their memory, so that a loop allocates nothing new. */
void sunder_tape_reset(sunder_tape *tape);
void sunder_tape_release(sunder_tape *tape);

/* Zeros, for the caller to fill. It gets no gradient. */
sunder_tensor *sunder_tape_input(sunder_tape *tape, uint32_t rows, uint32_t columns);

/* Adds the gradient of scale × loss, a 1 × 1 tensor, to those of the parameters. */
void sunder_tape_backward(sunder_tape *tape, const sunder_tensor *loss, float scale);
