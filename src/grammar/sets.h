/* Lists of numbers, each kept once and known by a number of its own. */
#pragma once

#include "base/memory.h"
#include "base/table.h"

typedef struct sunder_set {
    const uint32_t *items;
    size_t count;
} sunder_set;

/* All zeros is empty. */
typedef struct sunder_sets {
    SUNDER_VECTOR(sunder_set) all;
    sunder_table numbers;
    sunder_arena arena;
} sunder_sets;

/* Copies a list that is new. `count` is not 0. */
uint32_t sunder_sets_intern(sunder_sets *sets, const uint32_t *items, size_t count);
void sunder_sets_release(sunder_sets *sets);

void sunder_sort_numbers(uint32_t *numbers, size_t count);
/* For a list in rising order. */
bool sunder_set_holds(sunder_set set, uint32_t item);
