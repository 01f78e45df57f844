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
    union {
        const void *key;
        uint64_t word; /* most keys are one word, which is kept in place */
    };
    size_t size;
    uint32_t hash; /* 0 in a free slot */
    uint32_t number;
} sunder_slot;

static inline uint32_t hash_of(const void *key, size_t size)
{
    const uint32_t hash = (uint32_t)XXH3_64bits(key, size);
    return hash ? hash : 1;
}

static inline bool holds(const sunder_slot *slot, const void *key, size_t size)
{
    if (size == sizeof slot->word)
        return memcmp(&slot->word, key, sizeof slot->word) == 0;
    return size == 0 || memcmp(slot->key, key, size) == 0;
}

/* The slot that holds the key, or the free one where it belongs. */
static inline sunder_slot *locate(const sunder_table *table, const void *key, size_t size,
                                  uint32_t hash)
{
    for (size_t i = hash;; i++) {
        sunder_slot *slot = &table->slots[i & (table->capacity - 1)];
        if (!slot->hash || (slot->hash == hash && slot->size == size && holds(slot, key, size)))
            return slot;
    }
}

static sunder_slot *vacancy(const sunder_table *table, size_t place)
{
    while (table->slots[place & (table->capacity - 1)].hash)
        place++;
    return &table->slots[place & (table->capacity - 1)];
}

static void enlarge(sunder_table *table)
{
    sunder_slot *old = table->slots;
    size_t old_capacity = table->capacity;
    const size_t growth = old_capacity < SMALL_CAPACITY ? 4 : 2;
    table->capacity = old_capacity ? growth * old_capacity : FIRST_CAPACITY;
    table->slots = SUNDER_NEW(sunder_slot, table->capacity);
    for (size_t i = 0; i < old_capacity; i++)
        if (old[i].hash)
            *vacancy(table, old[i].hash) = old[i];
    free(old);
}

uint32_t sunder_table_intern(sunder_table *table, const void *key, size_t size)
{
    if (2 * (size_t)table->count >= table->capacity)
        enlarge(table);
    const uint32_t hash = hash_of(key, size);
    sunder_slot *slot = locate(table, key, size, hash);
    if (slot->hash)
        return slot->number;
    *slot = (sunder_slot){.size = size, .hash = hash, .number = table->count++};
    if (size == sizeof slot->word)
        memcpy(&slot->word, key, sizeof slot->word);
    else
        slot->key = sunder_arena_copy(&table->keys, key, size);
    return slot->number;
}

bool sunder_table_find(const sunder_table *table, const void *key, size_t size, uint32_t *number)
{
    if (table->count == 0)
        return false;
    const sunder_slot *slot = locate(table, key, size, hash_of(key, size));
    if (slot->hash)
        *number = slot->number;
    return slot->hash != 0;
}

void sunder_table_release(sunder_table *table)
{
    free(table->slots);
    sunder_arena_release(&table->keys);
    *table = (sunder_table){0};
}
