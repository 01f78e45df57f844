/* Goals, and the programs that are put together from their solutions. */
#pragma once

#include "search/deduce/finder.h"
#include "search/inverse/inverse.h"

/* One way to run one rule backwards. */
typedef struct sunder_goal_move {
    const sunder_rule *rule;
    sunder_way way;
} sunder_goal_move;

/* A program with known values: an entry of the pool, or a rule applied to other parts. */
typedef struct sunder_part {
    uint32_t level;
    uint32_t nonterminal;
    uint32_t entry;
    const sunder_goal_move *move;       /* NULL for an entry */
    const struct sunder_part *operands; /* in the order of the move */
    const sunder_value *values;         /* by column of the search; NULL where nothing needs them */
} sunder_part;

/* A move under way: some of its arguments are picked, and `step` is the next. */
typedef struct sunder_attempt {
    const struct sunder_goal *goal;
    const sunder_goal_move *move;
    const sunder_part *picked;
    uint32_t step;
} sunder_attempt;

/* A program of some non-terminal is wanted, with a want for each column. It fills the hole of its
 * origin, or else it is a supplier: each of its solutions is a further choice for the last pick. */
typedef struct sunder_goal {
    sunder_attempt origin;              /* without a goal at the root */
    const struct sunder_goal *supplier; /* the nearest, which may be itself; or NULL */
    const sunder_want *wants;
    uint32_t nonterminal;
    uint32_t spent;   /* the least level that the rest of the program has */
    uint32_t tier;    /* how often it has been expanded */
    float weight;     /* bits of luck that it took to get here, less what progress has redeemed */
    float difficulty; /* bits a column; a detour through another type keeps its parent's */
} sunder_goal;

/* What the functions below work on. */
typedef struct sunder_ground {
    sunder_pool *pool;
    sunder_columns columns;
} sunder_ground;

static inline uint32_t sunder_attempt_nonterminal(const sunder_attempt *attempt)
{
    return attempt->move->rule->arguments[attempt->move->way.order[attempt->step]];
}

/* The least level of the whole program, without the next argument. */
uint32_t sunder_attempt_spent(const sunder_ground *ground, const sunder_attempt *attempt);

/* The wants for the next argument, which may point into `arena`. False if none will do. */
bool sunder_attempt_wants(const sunder_ground *ground, const sunder_attempt *attempt,
                          sunder_arena *arena, sunder_want *wants);

/* The picked parts and one more, in `arena`. */
const sunder_part *sunder_attempt_extend(const sunder_attempt *attempt, sunder_part next,
                                         sunder_arena *arena);

/* On the search's column `i`. */
static inline sunder_value sunder_part_value(const sunder_ground *ground, const sunder_part *part,
                                             uint32_t i)
{
    return part->move ? part->values[i]
                      : ground->pool->stocks[part->nonterminal]
                            .columns[ground->columns.of[i]][part->entry];
}

bool sunder_parts_agree(const sunder_ground *ground, const sunder_part *a, const sunder_part *b);

sunder_part sunder_part_stored(const sunder_ground *ground, uint32_t nonterminal, uint32_t entry);

/* Makes `part`, which fills the attempt's hole, into the whole. Its values are computed if
 * `evaluate` is set; false if one is undefined. */
bool sunder_part_complete(const sunder_ground *ground, const sunder_attempt *attempt, bool evaluate,
                          sunder_arena *arena, sunder_part *part);

void sunder_part_derive(const sunder_ground *ground, const sunder_part *part,
                        sunder_derivation *out);
