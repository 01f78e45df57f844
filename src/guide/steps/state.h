/* A program under way: the variables that it has computed so far. */
#pragma once

#include "guide/steps/toolkit.h"

/* How many computed variables a state holds. One more drops an old one. */
#define SUNDER_SLOTS 8
#define SUNDER_MOST_VARIABLES (SUNDER_MOST_GIVENS + SUNDER_SLOTS)

/* A variable: its values, and how they came about. */
typedef struct sunder_datum {
    uint64_t hash; /* of its type and values; stands for them */
    uint32_t type;
    const sunder_value *values; /* by example */
    const float *encoding;      /* the network's */
    const sunder_term *leaf;    /* of a given; else NULL */
    const sunder_action *action;
    const struct sunder_datum *const *arguments;
} sunder_datum;

/* A statement. The variables of a state are numbered from its givens to its newest. */
typedef struct sunder_step_move {
    uint32_t action;
    uint8_t arguments[SUNDER_MAX_ARITY];
} sunder_step_move;

typedef struct sunder_state {
    const sunder_datum *givens;
    const sunder_datum *slots[SUNDER_SLOTS]; /* the oldest first */
    uint32_t given_count;
    uint32_t count;  /* of variables, with the givens */
    uint64_t unused; /* a bit for each input or computed variable that no statement has read */
    uint64_t key;    /* a hash of the set of its values */
    uint64_t path;   /* a hash of the set of its statements */
    float score;     /* like the logarithm of its probability */
} sunder_state;

static inline const sunder_datum *sunder_state_variable(const sunder_state *state, uint32_t index)
{
    return index < state->given_count ? &state->givens[index]
                                      : state->slots[index - state->given_count];
}

static inline bool sunder_state_is_full(const sunder_state *state)
{
    return state->count == state->given_count + SUNDER_SLOTS;
}

bool sunder_state_holds(const sunder_state *state, uint64_t hash);

/* Fills in the numbers of the variables of a type, and returns how many there are. */
uint32_t sunder_state_select(const sunder_state *state, uint32_t type, uint8_t *variables);

/* What a move adds to `path`. */
uint64_t sunder_move_hash(const sunder_state *state, const sunder_step_move *move, uint32_t arity);

/* Borrows `made`, the move's result. If the state is full, that drops the variable `spare`. */
sunder_state sunder_state_after(const sunder_state *state, const sunder_step_move *move,
                                const sunder_datum *made, uint32_t spare);
