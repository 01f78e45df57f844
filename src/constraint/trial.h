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

typedef sunder_value sunder_round_inputs[2 * SUNDER_MAX_ARITY];

/* The inputs with which every trial of these types begins. They live in `arena`. */
void sunder_trial_first_rounds(const sunder_trial *trial, uint32_t count, sunder_arena *arena,
                               sunder_round_inputs *rounds);
/* A hash of the term's value, which is 0 just where it is undefined. */
uint32_t sunder_trial_print(sunder_trial *trial, const sunder_term *term,
                            const sunder_value *inputs);
