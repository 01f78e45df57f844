#include "search/deduce/finder.h"

#include <string.h>
#include <xxhash.h>

#include "base/random.h"

enum {
    SLOTS = 256,
    /* An index takes wants until they hold about this many bits. */
    KEY_BITS = 24,
    ITEM_BITS = 4,
    INDEXING_WORK = 12,
    /* A large index is built over several look-ups, so that none takes long. */
    PARTS_AT_ONCE = 1 << 17,
};

/* Which part of the entries an index goes by: for each of some columns, the bits of a number, or
 * else a string, or a list's first item. */
typedef struct signature {
    const sunder_stock *stock;
    uint64_t count;
    struct {
        uint64_t column;
        uint64_t care;
    } parts[SUNDER_QUERY_COLUMNS];
} signature;

struct sunder_index {
    uint64_t signature; /* its hash */
    uint64_t debt;
    int shift;
    uint32_t *heads;   /* NULL until it is begun */
    uint32_t *links;   /* by entry: the next in its chain */
    uint32_t unlinked; /* entries, which are the first ones */
};

void sunder_indexes_release(sunder_indexes *indexes)
{
    for (size_t i = 0; indexes->slots && i < SLOTS; i++)
        free(indexes->slots[i].heads);
    free(indexes->slots);
    *indexes = (sunder_indexes){0};
}

static uint64_t extend_key(uint64_t key, const sunder_type *type, sunder_value value, uint64_t care)
{
    if (sunder_type_is_scalar(type))
        return sunder_scramble(key + 1 + (value.bits & care));
    if (type->kind != SUNDER_TYPE_LIST)
        return sunder_value_hash(type, value, key);
    return value.list->length ? sunder_value_hash(type->element, value.list->items[0], key) : key;
}

/* How many bits a want adds to a key, and a value that has them. */
static int keyed_bits(const sunder_want *want, const sunder_type *type, sunder_value *value)
{
    if (sunder_want_is_pattern(want)) {
        value->bits = want->base;
        return type->kind == SUNDER_TYPE_BITVECTOR ? (__builtin_popcountll(want->care) + 7) / 8
                                                   : ITEM_BITS / 2;
    }
    if (want->kind == SUNDER_WANT_STRING) {
        value->string = &want->text;
        return 2 * ITEM_BITS;
    }
    if (want->kind == SUNDER_WANT_OPAQUE) {
        *value = want->value;
        return 2 * ITEM_BITS;
    }
    value->list = &want->list;
    const bool listed = want->kind == SUNDER_WANT_LIST || want->kind == SUNDER_WANT_BEGINNING;
    return listed && want->list.length > 0 ? ITEM_BITS : 0;
}

/* Returns the key that the wants ask for. */
static uint64_t sign(const sunder_finder *finder, signature *by)
{
    uint64_t key = 0;
    by->stock = finder->stock;
    by->count = 0;
    for (uint32_t i = 0, total = 0; i < finder->columns->count && total < KEY_BITS; i++) {
        const sunder_want *want = &finder->wants[i];
        sunder_value value;
        const int bits = keyed_bits(want, finder->stock->type, &value);
        if (bits == 0)
            continue;
        total += (uint32_t)bits;
        by->parts[by->count].column = finder->columns->of[i];
        by->parts[by->count].care = want->kind == SUNDER_WANT_NUMBER ? want->care : 0;
        key = extend_key(key, finder->stock->type, value, by->parts[by->count++].care);
    }
    return key;
}

/* Returns its size. */
static size_t begin(struct sunder_index *index, const sunder_stock *stock)
{
    index->shift = __builtin_clzll(stock->count | 1);
    const size_t heads = (size_t)1 << (64 - index->shift);
    index->heads = sunder_reallocate(NULL, heads + stock->count, sizeof(uint32_t));
    index->links = index->heads + heads;
    memset(index->heads, 0xff, heads * sizeof(uint32_t));
    index->unlinked = stock->count;
    return (heads + stock->count) * sizeof(uint32_t);
}

/* Returns the work done. */
static uint64_t link_some(struct sunder_index *index, const signature *by)
{
    const sunder_stock *stock = by->stock;
    const uint32_t end = index->unlinked;
    const uint32_t first = end - (uint32_t)SUNDER_MIN(end, PARTS_AT_ONCE / by->count);
    for (uint32_t entry = end; entry-- > first;) {
        uint64_t key = 0;
        for (uint64_t i = 0; i < by->count; i++)
            key = extend_key(key, stock->type, stock->columns[by->parts[i].column][entry],
                             by->parts[i].care);
        index->links[entry] = index->heads[key >> index->shift];
        index->heads[key >> index->shift] = entry;
    }
    index->unlinked = first;
    return (end - first) * by->count * INDEXING_WORK;
}

static bool use_index(sunder_finder *finder, sunder_pool *pool, sunder_indexes *indexes)
{
    signature by;
    const uint64_t key = sign(finder, &by);
    if (by.count == 0)
        return false;
    /* The stock's number, since its address would make runs differ. */
    const uint64_t hash = XXH3_64bits_withSeed(by.parts, by.count * sizeof *by.parts,
                                               (uint64_t)(by.stock - pool->stocks));
    if (!indexes->slots)
        indexes->slots = SUNDER_NEW(struct sunder_index, SLOTS);
    struct sunder_index *index = &indexes->slots[hash % SLOTS];
    if (index->signature != hash && index->heads)
        return false;
    if (index->signature != hash)
        *index = (struct sunder_index){.signature = hash};
    const uint64_t price = finder->stock->count * by.count * INDEXING_WORK;
    if (!index->heads && index->debt > price / 4 && indexes->bytes < pool->memory / 8)
        indexes->bytes += begin(index, by.stock);
    if (index->unlinked > 0)
        pool->work += link_some(index, &by);
    finder->debt = index->heads ? NULL : &index->debt;
    if (!index->heads || index->unlinked > 0)
        return false;
    finder->links = index->links;
    finder->next = index->heads[key >> index->shift];
    return true;
}

static uint32_t count_below(const sunder_stock *stock, uint32_t level)
{
    uint32_t low = 0;
    if (stock->count > 0 && stock->levels[stock->count - 1] < level)
        return stock->count;
    for (uint32_t high = stock->count; low < high;) {
        const uint32_t middle = (low + high) / 2;
        if (stock->levels[middle] < level)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static uint32_t most_demanding(const sunder_finder *finder)
{
    uint32_t lead = 0;
    int most = 0;
    for (uint32_t i = 0; i < finder->columns->count; i++) {
        const sunder_want *want = &finder->wants[i];
        const int demand = want->kind != SUNDER_WANT_NUMBER
                               ? want->kind != SUNDER_WANT_ANY
                               : __builtin_clzll(want->span | 1) + __builtin_popcountll(want->care);
        if (demand > most) {
            most = demand;
            lead = i;
        }
    }
    return lead;
}

void sunder_finder_open(sunder_finder *finder, sunder_pool *pool, sunder_indexes *indexes,
                        uint32_t level, uint32_t reach)
{
    finder->links = NULL;
    finder->debt = NULL;
    finder->next = finder->lead = 0;
    finder->end = count_below(finder->stock, level);
    finder->cut = false;
    pool->work += 60;
    if (use_index(finder, pool, indexes))
        return;
    finder->lead = most_demanding(finder);
    finder->cut = reach < finder->end;
    finder->end = SUNDER_MIN(finder->end, reach);
}

static bool meets_all(const sunder_finder *finder, uint32_t entry)
{
    const sunder_stock *stock = finder->stock;
    for (uint32_t i = 0; i < finder->columns->count; i++)
        if (!sunder_want_accepts(&finder->wants[i], stock->type,
                                 stock->columns[finder->columns->of[i]][entry]))
            return false;
    return true;
}

/* The first entry from `next` on that meets the leading want, or `end`. */
static uint32_t scan(const sunder_finder *finder)
{
    const sunder_want want = finder->wants[finder->lead];
    const sunder_value *values = finder->stock->columns[finder->columns->of[finder->lead]];
    uint32_t entry = finder->next;
    while (entry < finder->end && !sunder_want_accepts(&want, finder->stock->type, values[entry]))
        entry++;
    return entry;
}

bool sunder_finder_next(sunder_finder *finder, sunder_pool *pool, uint32_t *entry)
{
    const uint64_t step_work = sunder_type_is_scalar(finder->stock->type) ? 1 : 6;
    uint64_t work = 0;
    bool found = false;
    while (!found && finder->next < finder->end) {
        *entry = finder->links ? finder->next : scan(finder);
        work += (*entry - finder->next + 6) * step_work;
        finder->next = finder->links ? finder->links[*entry] : *entry + 1;
        found = *entry < finder->end && meets_all(finder, *entry);
    }
    pool->work += work;
    if (finder->debt)
        *finder->debt += work;
    return found;
}
