#include "search/deduce/roll.h"

enum {
    FIRST_PURSUED = 6,
    /* Each column slows every stored value, and a large example tells much by itself. */
    COLUMNS_SIZE = 2048,
};

static void find_rows(sunder_roll *roll, const sunder_judge *judge)
{
    const sunder_examples *examples = &judge->problem->examples;
    sunder_table seen = {0};
    uint64_t *hashes = sunder_examples_hash_inputs(examples);
    roll->row_of = SUNDER_NEW(uint32_t, examples->count);
    for (uint32_t i = 0; i < examples->count; i++) {
        const uint32_t example = judge->order[i];
        roll->row_of[example] = sunder_table_intern(&seen, &hashes[example], sizeof *hashes);
        if (roll->row_of[example] == roll->rows.count)
            SUNDER_PUSH(&roll->rows, example);
    }
    free(hashes);
    sunder_table_release(&seen);
}

void sunder_roll_init(sunder_roll *roll, const sunder_judge *judge, uint32_t columns,
                      sunder_random *random)
{
    *roll = (sunder_roll){.changed = true};
    find_rows(roll, judge);
    const uint64_t rows = roll->rows.count;
    const uint64_t count = SUNDER_MIN(columns, rows);
    for (uint64_t c = 0, size = 0; c < count && size < COLUMNS_SIZE; c++) {
        const uint64_t first = c * rows / count;
        const uint32_t row =
            (uint32_t)(first + sunder_random_below(random, (c + 1) * rows / count - first));
        SUNDER_PUSH(&roll->columns, row);
        size += sunder_example_size(&judge->problem->examples, roll->rows.items[row]);
    }
    roll->pursued =
        (uint32_t)(roll->columns.count <= FIRST_PURSUED + 4 ? roll->columns.count : FIRST_PURSUED);
}

void sunder_roll_release(sunder_roll *roll)
{
    free(roll->rows.items);
    free(roll->row_of);
    free(roll->columns.items);
}

static uint32_t find_column(const sunder_roll *roll, uint32_t row)
{
    uint32_t column = 0;
    while (column < roll->columns.count && roll->columns.items[column] != row)
        column++;
    return column;
}

bool sunder_roll_call(sunder_roll *roll, uint32_t row, sunder_random *random)
{
    if (find_column(roll, row) < roll->columns.count)
        return false;
    if (roll->columns.count < SUNDER_POOL_COLUMNS)
        SUNDER_PUSH(&roll->columns, row);
    else
        roll->columns.items[roll->pursued +
                            sunder_random_below(random, SUNDER_POOL_COLUMNS - roll->pursued)] = row;
    return roll->changed = true;
}

void sunder_roll_pursue(sunder_roll *roll, uint32_t example, sunder_random *random)
{
    const uint32_t row = roll->row_of[example];
    sunder_roll_call(roll, row, random);
    const uint32_t column = find_column(roll, row);
    if (column < roll->pursued)
        return;
    const uint32_t place = roll->pursued < SUNDER_QUERY_COLUMNS
                               ? roll->pursued++
                               : (uint32_t)sunder_random_below(random, roll->pursued);
    roll->columns.items[column] = roll->columns.items[place];
    roll->columns.items[place] = row;
    roll->changed = true;
}

void sunder_roll_restart_pool(sunder_roll *roll, sunder_pool *pool)
{
    uint32_t examples[SUNDER_POOL_COLUMNS];
    for (size_t c = 0; c < roll->columns.count; c++)
        examples[c] = roll->rows.items[roll->columns.items[c]];
    sunder_pool_restart(pool,
                        &(sunder_selection){examples, roll->columns.count, SUNDER_POOL_COLUMNS});
    roll->changed = false;
}
