/* A grammar's costs rounded to whole units, called levels. */
#pragma once

#include "grammar/grammar.h"

/* The search ends here, which also bounds the depth of its programs. */
#define SUNDER_MAX_LEVEL 16384
/* Above every level that is searched, with room to add many. */
#define SUNDER_NEVER (1 << 24)

static inline uint32_t sunder_level_of(sunder_cost rule_cost, sunder_cost unit)
{
    return (uint32_t)SUNDER_MIN(SUNDER_MAX((rule_cost + unit / 2) / unit, 1), SUNDER_NEVER);
}

/* cost >= slope * level + offset holds for every program. */
typedef struct sunder_cost_line {
    double slope;
    double offset;
} sunder_cost_line;

typedef struct sunder_levels {
    const sunder_grammar *grammar;
    sunder_cost unit;
    uint32_t *rules;  /* at least 1 each, so that every level is finite */
    uint32_t *lowest; /* by non-terminal: the level of its cheapest program */
    uint32_t
        *context;    /* by non-terminal: the least that a whole program adds to it as an argument */
    uint32_t *order; /* the non-terminals by falling context */
    uint32_t highest; /* of any whole program */
    SUNDER_VECTOR(sunder_cost_line) lines;
} sunder_levels;

void sunder_levels_init(sunder_levels *levels, const sunder_grammar *grammar, sunder_cost unit);
void sunder_levels_release(sunder_levels *levels);

/* Gives all data outside lambdas the least context, so that a bank holds them to one level. */
void sunder_levels_even_out(sunder_levels *levels);

static inline uint32_t sunder_rule_level(const sunder_levels *levels, const sunder_rule *rule)
{
    return levels->rules[rule - levels->grammar->rules];
}

/* The level of a rule's programs, given a level for each non-terminal. */
uint32_t sunder_levels_sum(const sunder_levels *levels, const sunder_rule *rule,
                           const uint32_t *arguments);

/* Prepares sunder_levels_floor, which is 0 without. */
void sunder_levels_bound_costs(sunder_levels *levels);
/* No program at `level` or above truly costs less. */
sunder_cost sunder_levels_floor(const sunder_levels *levels, uint32_t level);
