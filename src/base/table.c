#include "base/table.h"

#include <stdlib.h>
#include <string.h>
/* Most keys are a word or two, and calling a library would take longer than hashing them. */
#define XXH_INLINE_ALL
#include <xxhash.h>

#include "base/memory.h"

enum {
    FIRST_CAPACITY = 16,
    SMALL_CAPACITY = 1024, /* below it, moving the keys costs more than free slots do */
};

typedef struct sunder_slot {
    const void *key; /* NULL in a free slot */
    size_t size;
    uint32_t hash;
    uint32_t number;
} sunder_slot;

static inline sunder_slot describe(const void *key, size_t size)
{
    return (sunder_slot){.key = key, .size = size, .hash = (uint32_t)XXH3_64bits(key, size)};
}

static bool same_bytes(const void *a, const void *b, size_t size)
{
    /* The commonest key is a pointer, and a known size makes this one instruction. */
    if (size == sizeof(void *))
        return memcmp(a, b, sizeof(void *)) == 0;
    return size == 0 || memcmp(a, b, size) == 0;
}

/* The slot that holds the key, or the free one where it belongs. */
static inline sunder_slot *locate(const sunder_table *table, const sunder_slot *wanted)
{
    for (size_t i = wanted->hash;; i++) {
        sunder_slot *slot = &table->slots[i & (table->capacity - 1)];
        if (!slot->key || (slot->hash == wanted->hash && slot->size == wanted->size &&
                           same_bytes(slot->key, wanted->key, slot->size)))
            return slot;
    }
}

static void enlarge(sunder_table *table)
{
    sunder_slot *old = table->slots;
    size_t old_capacity = table->capacity;
    const size_t growth = old_capacity < SMALL_CAPACITY ? 4 : 2;
    table->capacity = old_capacity ? growth * old_capacity : FIRST_CAPACITY;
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
