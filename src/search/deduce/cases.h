/* The makings of a decision tree: terms, with the examples that each fits, and tests, with the
 * examples that each passes. They outlast the pool's restarts. */
#pragma once

#include "search/deduce/conditional.h"
#include "search/deduce/pool.h"

typedef struct sunder_case {
    uint32_t level;
    uint32_t length;
    const uint32_t *rules;
    const uint64_t *holds; /* a bit for each row */
} sunder_case;

typedef SUNDER_VECTOR(sunder_case) sunder_case_list;

typedef struct sunder_cases {
    sunder_pool *pool;
    sunder_conditional root;      /* of the start */
    uint32_t branch;              /* the non-terminal of terms */
    uint32_t test;                /* and that of tests */
    const sunder_selection *rows; /* the distinct examples */
    uint32_t words;               /* in a set of rows */
    uint32_t column_rows[SUNDER_POOL_COLUMNS];
    sunder_case_list terms;
    sunder_case_list tests;
    sunder_arena arena;
    sunder_arena term;
    sunder_arena values;
} sunder_cases;

/* False, with nothing to release, if the grammar has no conditional at its start. */
bool sunder_cases_init(sunder_cases *cases, sunder_pool *pool, const sunder_selection *rows);
void sunder_cases_release(sunder_cases *cases);

/* Each runs the program on every row. A term is kept unless one as cheap fits all that it does. */
void sunder_cases_add_term(sunder_cases *cases, const sunder_derivation *program);
void sunder_cases_add_test(sunder_cases *cases, const sunder_derivation *program);

/* Whether a test's value takes the `yes` branch. False where that is undefined. */
bool sunder_cases_decide(sunder_cases *cases, uint32_t example, sunder_value value, bool *yes);

/* The pool's columns whose rows are in a set. */
uint64_t sunder_cases_columns(const sunder_cases *cases, const uint64_t *rows);

/* The term that fits most of some rows for its cost, or NULL if none fits any. */
const sunder_case *sunder_cases_best_term(const sunder_cases *cases, const uint64_t *rows);

/* What one more branch is likely to add to a program's level, without its term. */
double sunder_cases_overhead(const sunder_cases *cases);

static inline bool sunder_rows_have(const uint64_t *rows, uint32_t row)
{
    return (rows[row / 64] >> (row % 64)) & 1;
}

/* How many rows are in both sets. */
uint32_t sunder_rows_common(const uint64_t *a, const uint64_t *b, uint32_t words);
uint64_t *sunder_rows_all(const sunder_cases *cases, sunder_arena *arena);
