/* What the statements of a straight-line program can be, for one type of task. */
#pragma once

#include "base/random.h"
#include "grammar/instance.h"
#include "guide/data/options.h"

/* Types go by number, and the output's is 0. */
typedef struct sunder_repertoire {
    const sunder_type **types;
    uint32_t type_count;
    uint32_t inputs[SUNDER_MAX_GENERATED_INPUTS];
    const sunder_instance *operations; /* first those that give the output's type */
    const uint32_t *results;           /* their types */
    uint32_t count;
    uint32_t final_count;
    uint32_t widest;           /* the most arguments that one takes, and at least 1 */
    const double *totals;      /* the running sums of their weights */
    const double *even_totals; /* the same if each signature had one weight to share out */
} sunder_repertoire;

/* Of a first-order DSL. Borrows from the DSL, and keeps all else in the arena. */
const sunder_repertoire *sunder_repertoire_new(const sunder_dsl *dsl, const sunder_type *type,
                                               sunder_arena *arena);

/* An operation and its type, which is the output's if it is to be the `final` one. Drawn `evenly`,
 * a primitive with a rare signature is not crowded out by many with a common one. */
const sunder_instance *sunder_repertoire_draw(const sunder_repertoire *repertoire,
                                              sunder_random *random, bool evenly, bool final,
                                              uint32_t *result);
