/* Numbers distinct byte strings 0, 1, 2, … as they first come. All zeros is an empty table. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/arena.h"

typedef struct sunder_table {
    struct sunder_slot *slots;
    size_t capacity;
    uint32_t count;
    sunder_arena keys;
} sunder_table;

/* The key's number. A new key is copied, and gets the value that `count` had before the call. */
uint32_t sunder_table_intern(sunder_table *table, const void *key, size_t size);
bool sunder_table_find(const sunder_table *table, const void *key, size_t size, uint32_t *number);
void sunder_table_release(sunder_table *table);
