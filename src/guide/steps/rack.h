/* The variables of many states side by side, one state in each lane, for the vector kernels. */
#pragma once

#include "guide/steps/studio.h"
#include "search/bucket/layout.h"

/* The most examples that are computed in lanes. The interpreter sees to the others. */
#define SUNDER_RACK_COLUMNS 5

/* One variable of each state, all of one type. Its lanes are filled when they are first read. */
typedef struct sunder_peg {
    uint32_t type;
    sunder_mask lanes; /* of the states that have one */
    bool uniform;      /* it is a given, and so the same in every lane */
    const sunder_datum *data[SUNDER_LANES];
    void *columns[SUNDER_RACK_COLUMNS];
    sunder_mask filled[SUNDER_RACK_COLUMNS];
} sunder_peg;

/* The pegs that every rack starts with. */
enum {
    SUNDER_PEG_INTERIM, /* for the result of a statement; it has no data */
    SUNDER_PEG_NEWEST,
};

/* Further variables are left out. */
#define SUNDER_MOST_PEGS 96

typedef struct sunder_rack {
    const sunder_toolkit *toolkit;
    uint64_t *work; /* the studio's */
    sunder_layout layout;
    uint32_t tier; /* the narrowest that holds the examples */
    bool native;   /* every action has a vector kernel */
    sunder_operands operands[SUNDER_RACK_COLUMNS];
    void *result;
    void *spare;
    bool ignored; /* what kernels say of their limits: a miss loses no more than a shortcut */
    sunder_peg pegs[SUNDER_MOST_PEGS];
    uint32_t peg_count;
    sunder_arena columns; /* of the pegs */
    sunder_arena values;  /* what boxed results point to */
} sunder_rack;

/* It must not move afterwards. */
void sunder_rack_init(sunder_rack *rack, sunder_studio *studio);
void sunder_rack_release(sunder_rack *rack);

/* At most SUNDER_LANES states, whose newest variables are of one type. */
void sunder_rack_load(sunder_rack *rack, const sunder_state *const *states, uint32_t count);

/* In these two, the arguments of a move are pegs. This one, for a native rack, puts the move's
 * result on one example into the interim peg, and returns those of the lanes in which it is
 * defined. */
sunder_mask sunder_rack_compute(sunder_rack *rack, const sunder_step_move *move, uint32_t column,
                                sunder_mask lanes);
/* Those of the lanes in which the move may give the output of one example. Lanes that overflow may
 * be misjudged. */
sunder_mask sunder_rack_match(sunder_rack *rack, const sunder_step_move *move, uint32_t column,
                              sunder_mask lanes);
