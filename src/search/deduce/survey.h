/* Goes through the pool for terms and tests. It sees only the pool's columns, and so picks the few
 * that are worth running on every row. */
#pragma once

#include "search/deduce/cases.h"

typedef struct sunder_survey {
    sunder_cases *cases;
    bool of_tests;
    uint32_t next;                  /* entry */
    uint64_t lavish_until;          /* up to this much work, any new test is taken */
    sunder_table seen;              /* sets of columns */
    SUNDER_VECTOR(uint64_t) fitted; /* the columns of each term */
    int most[SUNDER_POOL_COLUMNS];  /* columns that any term fits along with this one */
    sunder_derivation program;
} sunder_survey;

/* `survey` is all zeros or used. It spends about `work` on tests that nothing speaks for. */
void sunder_survey_start(sunder_survey *survey, sunder_cases *cases, bool of_tests, uint64_t work);
/* Does a little. Returns false at the end of the pool. */
bool sunder_survey_advance(sunder_survey *survey);
void sunder_survey_release(sunder_survey *survey);
