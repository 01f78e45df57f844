/* Compares two terms on generated inputs. */
#pragma once

#include "lang/term.h"

typedef struct sunder_trial {
    uint64_t seed;
    const sunder_type *inputs[2 * SUNDER_MAX_ARITY]; /* of integers, booleans and lists */
    uint32_t input_count;
    const sunder_type *output;
    sunder_arena values;
} sunder_trial;

/* Whether `term` is defined now and then, and `replacement` has its value each time. */
bool sunder_trial_upholds(sunder_trial *trial, const sunder_term *term,
                          const sunder_term *replacement);
