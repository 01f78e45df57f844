/* Which examples deduction looks at. */
#pragma once

#include "base/random.h"
#include "search/deduce/finder.h"

/* Rows are the distinct examples. Some are the pool's columns, and the first few of those are the
 * ones on which a whole program is pursued. */
typedef struct sunder_roll {
    sunder_selection rows;    /* their examples */
    uint32_t *row_of;         /* by example */
    sunder_selection columns; /* their rows */
    uint32_t pursued;
    bool changed; /* since the pool was last restarted */
} sunder_roll;

/* Spreads `columns` columns evenly over the judge's order. */
void sunder_roll_init(sunder_roll *roll, const sunder_judge *judge, uint32_t columns,
                      sunder_random *random);
void sunder_roll_release(sunder_roll *roll);

/* Makes a row a column, in place of another if there is no room. Returns false if it was one. */
bool sunder_roll_call(sunder_roll *roll, uint32_t row, sunder_random *random);
/* The same for an example, which is also pursued from now on. */
void sunder_roll_pursue(sunder_roll *roll, uint32_t example, sunder_random *random);

void sunder_roll_restart_pool(sunder_roll *roll, sunder_pool *pool);
