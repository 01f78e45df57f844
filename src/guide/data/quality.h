/* Whether examples show what a program does. */
#pragma once

#include "guide/data/inputs.h"
#include "task/task.h"

/* Whether the values, one for each example, are not all alike, nor mostly empty. */
bool sunder_values_are_telling(const sunder_type *type, const sunder_value *values, uint32_t count);
bool sunder_values_are_equal(const sunder_type *type, const sunder_value *a, const sunder_value *b,
                             uint32_t count);

/* Whether the outputs differ enough that no constant, with an exception or two, explains them. */
bool sunder_outputs_are_varied(const sunder_type *type, const sunder_value *outputs,
                               uint32_t count);

/* Whether the program gives these outputs. It stops at the first that it misses. */
bool sunder_program_gives(const sunder_term *program, const sunder_inputs *inputs,
                          const sunder_type *type, const sunder_value *outputs);

/* Whether each input changes the result somewhere when it is taken from another example. */
bool sunder_inputs_all_matter(const sunder_term *program, const sunder_inputs *inputs,
                              const sunder_type *type, const sunder_value *outputs);
