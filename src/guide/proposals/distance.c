#include "guide/proposals/distance.h"

#include "base/memory.h"
#include "base/random.h"

enum {
    MOST_ITEMS = 128, /* those beyond are taken to match */
    /* Hashing a nested item takes as long as it is large, which sharing may make huge. */
    LARGEST_ITEM = 256,
};

static size_t length_of(const sunder_type *type, sunder_value value)
{
    if (type->kind == SUNDER_TYPE_STRING)
        return value.string->length;
    return type->kind == SUNDER_TYPE_LIST ? value.list->length : 0;
}

static inline uint8_t bucket_of(const sunder_type *type, sunder_value value, size_t place)
{
    if (type->kind == SUNDER_TYPE_STRING)
        return (uint8_t)value.string->characters[place];
    const sunder_value item = value.list->items[place];
    if (sunder_type_is_scalar(type->element))
        return (uint8_t)sunder_scramble(item.bits);
    return sunder_value_fits(type->element, item, LARGEST_ITEM)
               ? (uint8_t)sunder_value_hash(type->element, item, 0)
               : 0;
}

void sunder_target_init(sunder_target *target, const sunder_type *type, sunder_value value)
{
    *target = (sunder_target){.type = type, .value = value};
    for (size_t i = 0; i < SUNDER_MIN(length_of(type, value), MOST_ITEMS); i++)
        target->places[bucket_of(type, value, i)] |= (__uint128_t)1 << i;
}

static uint32_t count_zeros(__uint128_t bits)
{
    return (uint32_t)(__builtin_popcountll(~(uint64_t)bits) +
                      __builtin_popcountll(~(uint64_t)(bits >> 64)));
}

/* Finds the longest common subsequence by the bit-parallel method, which keeps a row of the usual
 * table as a 0 for each place where it rises. */
static sunder_miss miss_sequence(const sunder_target *target, sunder_value value)
{
    const size_t has = length_of(target->type, value);
    const size_t wants = length_of(target->type, target->value);
    __uint128_t row = ~(__uint128_t)0;
    uint64_t mark = has;
    for (size_t i = 0; i < SUNDER_MIN(has, MOST_ITEMS); i++) {
        const uint8_t bucket = bucket_of(target->type, value, i);
        const __uint128_t matches = row & target->places[bucket];
        row = (row + matches) | (row - matches);
        mark = 33 * mark + bucket;
    }
    const size_t unseen = SUNDER_MAX(SUNDER_MIN(has, wants), MOST_ITEMS) - MOST_ITEMS;
    const size_t distance = has + wants - 2 * (count_zeros(row) + unseen);
    return (sunder_miss){(uint32_t)SUNDER_MIN(distance, SUNDER_FARTHEST), mark};
}

static uint32_t digits_between(sunder_value a, sunder_value b)
{
    const uint64_t gap = a.integer < b.integer ? b.bits - a.bits : a.bits - b.bits;
    return gap ? 64 - (uint32_t)__builtin_clzll(gap) : 0;
}

sunder_miss sunder_target_miss(const sunder_target *target, sunder_value value)
{
    switch (target->type->kind) {
    case SUNDER_TYPE_STRING:
    case SUNDER_TYPE_LIST:
        return miss_sequence(target, value);
    case SUNDER_TYPE_INT:
        return (sunder_miss){digits_between(value, target->value), value.bits};
    case SUNDER_TYPE_OPAQUE:
        return (sunder_miss){!sunder_value_equal(target->type, value, target->value), 0};
    default:
        return (sunder_miss){(uint32_t)__builtin_popcountll(value.bits ^ target->value.bits),
                             value.bits};
    }
}
