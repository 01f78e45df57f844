/* Priority sampling. A program's priority is its probability over a number in (0, 1] drawn from its
 * hash. One likelier than the bar always passes it and counts for itself. Another passes with the
 * chance probability / bar, and counts as the bar. */
#include "search/coverage.h"

#include <math.h>
#include <stdlib.h>

enum {
    BYTES_PER_PROGRAM = 128,
    FEWEST_PROGRAMS = 1 << 10,
    MOST_PROGRAMS = 1 << 20
};

typedef struct sunder_remembered {
    uint64_t hash;
    double priority;
} remembered;

static int by_falling_priority(const void *left, const void *right)
{
    const remembered *a = left;
    const remembered *b = right;
    return (a->priority < b->priority) - (a->priority > b->priority);
}

static void forget_half(sunder_coverage *coverage)
{
    remembered *items = coverage->remembered.items;
    qsort(items, coverage->remembered.count, sizeof *items, by_falling_priority);
    coverage->remembered.count /= 2;
    coverage->bar = items[coverage->remembered.count].priority;
    sunder_table_release(&coverage->hashes);
    coverage->hashes = (sunder_table){0};
    for (size_t i = 0; i < coverage->remembered.count; i++)
        sunder_table_intern(&coverage->hashes, &items[i].hash, sizeof items[i].hash);
}

void sunder_coverage_add(sunder_coverage *coverage, uint64_t hash, double probability)
{
    const double priority = probability / (((double)hash + 1) * 0x1p-64);
    const size_t count = coverage->remembered.count;
    if (priority <= coverage->bar ||
        sunder_table_intern(&coverage->hashes, &hash, sizeof hash) < count)
        return;
    coverage->total += fmax(probability, coverage->bar);
    SUNDER_PUSH(&coverage->remembered, (remembered){hash, priority});
    const size_t room = SUNDER_MIN(coverage->memory / BYTES_PER_PROGRAM, MOST_PROGRAMS);
    if (count >= SUNDER_MAX(room, FEWEST_PROGRAMS))
        forget_half(coverage);
}

void sunder_coverage_release(sunder_coverage *coverage)
{
    free(coverage->remembered.items);
    sunder_table_release(&coverage->hashes);
}
