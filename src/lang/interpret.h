/* The plain interpreter: the meaning of a program, against which every shortcut is checked. */
#pragma once

#include "lang/term.h"

/* The steps that `run` and the final check of an answer allow on one input. */
#define SUNDER_STEP_LIMIT 50000000

/* A program whose calls nest deeper is undefined. */
#define SUNDER_DEPTH_LIMIT 4000

/* Runs a well-typed term. Returns false where it is undefined. */
bool sunder_evaluate(sunder_machine *machine, const sunder_term *term, const sunder_value *inputs,
                     sunder_value *result);

/* Gives a function value `count` more arguments. Returns false where that is undefined. */
bool sunder_call(sunder_machine *machine, sunder_value function, const sunder_value *arguments,
                 uint32_t count, sunder_value *result);

/* Every call lies between these two, even when the first refuses it. */
static inline bool sunder_enter(sunder_machine *machine)
{
    return ++machine->depth <= SUNDER_DEPTH_LIMIT && sunder_spend(machine, 1);
}

/* Returns `defined`. */
static inline bool sunder_leave(sunder_machine *machine, bool defined)
{
    machine->depth--;
    return defined;
}
