/* How evenly a split divides a grammar. */
#pragma once

#include "grammar/split.h"

/* Programs are counted where the grammar holds 10^6, 10^7, … 10^12 of them. */
#define SUNDER_BALANCE_LEVELS 7

/* One way to weigh shares. */
typedef struct sunder_measure {
    double *shares; /* one number each */
    double total;
    double evenness; /* mean ÷ largest; 1 is perfect */
} sunder_measure;

typedef struct sunder_balance_level {
    sunder_cost cost;        /* the programs up to this cost are counted */
    sunder_measure programs; /* with costs rounded finely, so close but not exact */
} sunder_balance_level;

typedef struct sunder_balance_report {
    sunder_measure probability; /* of the shares' prefixes */
    sunder_measure sqrt_mass;   /* as parts of 1; `shares` is NULL if the grammar is infinite */
    /* Fewer if one cost passes several of the marks, or if the programs run out: then the last
     * level holds them all. */
    sunder_balance_level levels[SUNDER_BALANCE_LEVELS];
    uint32_t level_count;
    sunder_arena arena;
} sunder_balance_report;

/* Release with sunder_balance_report_free. */
sunder_balance_report *sunder_split_measure(const sunder_grammar *grammar,
                                            const sunder_split *split);
void sunder_balance_report_free(sunder_balance_report *report);
