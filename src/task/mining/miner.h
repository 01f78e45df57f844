/* Each example of a sample nominates constants, and those with the most backers win. */
#pragma once

#include "base/table.h"
#include "task/mining/constants.h"

enum {
    SUNDER_MINED_EXAMPLES = 32,
    SUNDER_MINED_VALUES = 16, /* read from one side of an example */
};

/* How much a kind of constant weighs if all the examples back it. */
#define SUNDER_STRONG 1.0
#define SUNDER_FAIR 0.5
#define SUNDER_WEAK 0.25

/* The values of the mined type that an example's inputs or output hold, also within lists. */
typedef struct sunder_side {
    sunder_value items[SUNDER_MINED_VALUES];
    uint32_t count;
} sunder_side;

typedef struct sunder_nominee {
    sunder_constant constant;
    uint32_t backers; /* a bit for each example of the sample */
    uint32_t number;  /* in the order of nomination, to break ties */
} sunder_nominee;

typedef struct sunder_miner {
    const sunder_type *type;
    uint32_t count; /* of the sample */
    sunder_side inputs[SUNDER_MINED_EXAMPLES];
    sunder_side outputs[SUNDER_MINED_EXAMPLES];
    sunder_table numbers;
    SUNDER_VECTOR(sunder_nominee) nominees;
    sunder_arena arena;
} sunder_miner;

void sunder_nominate(sunder_miner *m, uint32_t example, sunder_value value, double weight);

/* These two are for an example whose sides have been gathered, as have those before it. */
void sunder_nominate_strings(sunder_miner *m, uint32_t example);
void sunder_nominate_integers(sunder_miner *m, uint32_t example, const sunder_type *result,
                              sunder_value output);
/* Reads all the examples, and has the whole sample back what it finds. */
void sunder_nominate_bounds(sunder_miner *m, const sunder_examples *examples);
