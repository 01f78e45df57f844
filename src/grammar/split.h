/* Cutting a grammar into shares that together hold every program once. */
#pragma once

#include "grammar/prefix.h"

#define SUNDER_MAX_SHARES 65536

typedef enum sunder_balance {
    SUNDER_BALANCE_COUNT,       /* programs under each cost: the work of an ordered search */
    SUNDER_BALANCE_PROBABILITY, /* as published by Fijalkow et al. */
    SUNDER_BALANCE_SQRT,        /* mass of the square-root distribution; needs a finite grammar */
} sunder_balance;

typedef struct sunder_split {
    sunder_prefixes *shares; /* some are empty when there are fewer programs than shares */
    uint32_t count;
    sunder_arena arena;
} sunder_split;

/* The same arguments give the same shares on every machine; but if the allowance is overdue, all
 * are empty. Release with sunder_split_free. */
sunder_split *sunder_grammar_split(const sunder_grammar *grammar, uint32_t shares,
                                   sunder_balance balance);
void sunder_split_free(sunder_split *split);
