#include "base/table.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

#include "base/memory.h"

typedef struct sunder_slot {
    const void *key; /* NULL in a free slot */
    size_t size;
    uint32_t hash;
    uint32_t number;
} sunder_slot;

static sunder_slot describe(const void *key, size_t size)
{
    return (sunder_slot){.key = key, .size = size, .hash = (uint32_t)XXH3_64bits(key, size)};
}

/* The slot that holds the key, or the free one where it belongs. */
static sunder_slot *locate(const sunder_table *table, const sunder_slot *wanted)
{
    for (size_t i = wanted->hash;; i++) {
        sunder_slot *slot = &table->slots[i & (table->capacity - 1)];
        if (!slot->key || (slot->hash == wanted->hash && slot->size == wanted->size &&
                           (slot->size == 0 || memcmp(slot->key, wanted->key, slot->size) == 0)))
            return slot;
    }
}

static void enlarge(sunder_table *table)
{
    sunder_slot *old = table->slots;
    size_t old_capacity = table->capacity;
    table->capacity = old_capacity ? 2 * old_capacity : 16;
    table->slots = SUNDER_NEW(sunder_slot, table->capacity);
    for (size_t i = 0; i < old_capacity; i++)
        if (old[i].key)
            *locate(table, &old[i]) = old[i];
    free(old);
}

uint32_t sunder_table_intern(sunder_table *table, const void *key, size_t size)
{
    if (2 * (size_t)table->count >= table->capacity)
        enlarge(table);
    sunder_slot wanted = describe(key, size);
    sunder_slot *slot = locate(table, &wanted);
    if (!slot->key) {
        *slot = wanted;
        slot->key = sunder_arena_copy(&table->keys, key, size);
        slot->number = table->count++;
    }
    return slot->number;
}

bool sunder_table_find(const sunder_table *table, const void *key, size_t size, uint32_t *number)
{
    if (table->count == 0)
        return false;
    sunder_slot wanted = describe(key, size);
    const sunder_slot *slot = locate(table, &wanted);
    if (slot->key)
        *number = slot->number;
    return slot->key != NULL;
}

void sunder_table_release(sunder_table *table)
{
    free(table->slots);
    sunder_arena_release(&table->keys);
    *table = (sunder_table){0};
}
