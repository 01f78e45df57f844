/* The inputs of a task in the making. Its examples share a style, and each can be drawn again. */
#pragma once

#include "guide/data/options.h"
#include "lang/draw.h"
#include "lang/interpret.h"

typedef struct sunder_inputs {
    const sunder_generator_options *options;
    sunder_random *random;
    sunder_arena *arena;
    uint32_t arity;
    uint32_t count; /* of examples */
    const sunder_type *types[SUNDER_MAX_GENERATED_INPUTS];
    sunder_draw styles[SUNDER_MAX_GENERATED_INPUTS];
    bool uneven;   /* the scale of the integers differs from example to example */
    int64_t limit; /* no modest integer is further from 0 */
    sunder_value rows[SUNDER_MAX_GENERATED_EXAMPLES][SUNDER_MAX_GENERATED_INPUTS];
} sunder_inputs;

/* Chooses a style for a task of that type, and draws its examples. The first three fields are the
 * caller's to set. */
void sunder_inputs_draw(sunder_inputs *inputs, const sunder_type *type);

/* Whether some code gives a good value on `row`, which is, or is to be, example `index`. */
typedef bool sunder_row_test(void *context, const sunder_value *row, uint32_t index);

/* Whether all examples suit the code. If only a few fail `passes`, each is replaced by a new one
 * that passes `passes_anew`, as far as one is soon found. */
bool sunder_inputs_suit(sunder_inputs *inputs, sunder_row_test *passes,
                        sunder_row_test *passes_anew, void *context);

/* For one run of a program, which may never end. */
sunder_machine sunder_inputs_machine(const sunder_inputs *inputs);

/* Whether the value is small enough to go on with. */
bool sunder_inputs_admit(const sunder_inputs *inputs, const sunder_type *type, sunder_value value);
