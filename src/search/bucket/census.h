/* How many candidates each level holds, given the bank, and what they are made of. */
#pragma once

#include "search/bucket/bank.h"
#include "search/bucket/levels.h"

typedef struct sunder_work {
    double candidates;
    double batches; /* that they come in; an estimate */
} sunder_work;

/* Sums stay finite, so that no product of them is undefined. */
static inline void sunder_work_add(sunder_work *total, sunder_work more)
{
    total->candidates = SUNDER_MIN(total->candidates + more.candidates, 1e100);
    total->batches = SUNDER_MIN(total->batches + more.batches, 1e100);
}

typedef struct sunder_count {
    sunder_work value;
    uint32_t version; /* of the bank that it holds for */
} sunder_count;

typedef SUNDER_VECTOR(sunder_count) sunder_counts; /* by level */

/* The last arguments of a rule. Rules share them, and so the work of counting them. */
typedef struct sunder_tuple {
    uint32_t first; /* a non-terminal */
    uint32_t rest;  /* a tuple; tuple 0 is the empty one */
    uint32_t lowest;
    bool symmetric; /* a pair whose order makes no difference: the first is never the higher */
    sunder_counts counts;
} sunder_tuple;

typedef struct sunder_census {
    const sunder_levels *levels;
    const sunder_bank *bank;
    SUNDER_VECTOR(sunder_tuple) tuples;
    uint32_t *rule_tuples;
    sunder_counts *nonterminal_counts;
    uint64_t effort;          /* splits of a level that have been counted */
    uint32_t reached;         /* see sunder_census_approach… */
    uint32_t reached_version; /* …and the bank that this holds for */
} sunder_census;

void sunder_census_init(sunder_census *census, const sunder_levels *levels,
                        const sunder_bank *bank);
void sunder_census_release(sunder_census *census);

/* The programs that a level's rules make of stored values and of levels that are not stored. */
sunder_work sunder_census_work(sunder_census *census, uint32_t nonterminal, uint32_t level);

/* A high level takes long to count at one go. This counts some of those below it, and returns
 * whether none are left. */
bool sunder_census_approach(sunder_census *census, uint32_t level);

/* A rule and a level for each argument: a product of slices. */
typedef struct sunder_production {
    uint32_t rule;
    uint32_t lead; /* the argument with the most values */
    uint16_t levels[SUNDER_MAX_ARITY];
    uint64_t group; /* the same where the lead's non-terminal and level are */
    double others;  /* combinations of the other arguments */
} sunder_production;

/* A level's productions that are not empty. Rules of many arguments can have more than the memory
 * holds, so they come in portions. */
typedef struct sunder_catalogue {
    SUNDER_VECTOR(sunder_production) portion; /* group by group */
    bool divided;                             /* that is not all of them */
    bool more;                                /* another follows… */
    sunder_production next;                   /* …from this one on */
} sunder_catalogue;

/* Lists the next portion if there is `more`, and otherwise the first. */
void sunder_census_list(sunder_census *census, uint32_t nonterminal, uint32_t level,
                        sunder_catalogue *catalogue);
