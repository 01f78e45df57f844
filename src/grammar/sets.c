#include "grammar/sets.h"

#include <stdlib.h>

uint32_t sunder_sets_intern(sunder_sets *sets, const uint32_t *items, size_t count)
{
    const size_t size = count * sizeof *items;
    const uint32_t number = sunder_table_intern(&sets->numbers, items, size);
    if (number == sets->all.count)
        SUNDER_PUSH(&sets->all, (sunder_set){sunder_arena_copy(&sets->arena, items, size), count});
    return number;
}

void sunder_sets_release(sunder_sets *sets)
{
    free(sets->all.items);
    sunder_table_release(&sets->numbers);
    sunder_arena_release(&sets->arena);
}

static int compare_numbers(const void *left, const void *right)
{
    const uint32_t a = *(const uint32_t *)left;
    const uint32_t b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

void sunder_sort_numbers(uint32_t *numbers, size_t count)
{
    qsort(numbers, count, sizeof *numbers, compare_numbers);
}

bool sunder_set_holds(sunder_set set, uint32_t item)
{
    size_t i = 0;
    while (i < set.count && set.items[i] < item)
        i++;
    return i < set.count && set.items[i] == item;
}
