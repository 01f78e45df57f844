#include "search/inverse/want.h"

#include "base/random.h"

enum {
    /* Characters, items and the integers that programs reckon with are mostly small. */
    ITEM_BITS = 6
};

sunder_want sunder_want_equal(const sunder_type *type, sunder_value value)
{
    switch (type->kind) {
    case SUNDER_TYPE_STRING:
        return sunder_want_text(SUNDER_WANT_STRING, *value.string);
    case SUNDER_TYPE_LIST:
        return (sunder_want){SUNDER_WANT_LIST, .list = *value.list};
    case SUNDER_TYPE_OPAQUE:
        return (sunder_want){SUNDER_WANT_OPAQUE, .value = value};
    case SUNDER_TYPE_BITVECTOR:
        return sunder_want_bits(value.bits, sunder_width_mask(type->width));
    default:
        return sunder_want_integer(value.integer);
    }
}

bool sunder_want_place(sunder_string text, sunder_string needle, sunder_want *want)
{
    const int64_t first = sunder_string_find(text, needle, 0);
    if (first < 0)
        return false;
    *want = sunder_string_find(text, needle, (size_t)first + 1) < 0
                ? sunder_want_integer(first)
                : (sunder_want){SUNDER_WANT_PLACE, .text = text, .needle = needle};
    return true;
}

static bool begins_with(const sunder_type *type, const sunder_list *list, const sunder_list *start)
{
    const sunder_list head = {start->length, list->items};
    return list->length >= start->length &&
           sunder_value_equal(type, (sunder_value){.list = &head}, (sunder_value){.list = start});
}

bool sunder_want_accepts_other(const sunder_want *want, const sunder_type *type, sunder_value value)
{
    switch (want->kind) {
    case SUNDER_WANT_STRING:
        return value.string->length == want->text.length &&
               sunder_string_has_at(want->text, *value.string, 0);
    case SUNDER_WANT_HOLDING:
        return sunder_string_find(*value.string, want->text, 0) >= 0;
    case SUNDER_WANT_PREFIX:
        return sunder_string_has_at(want->text, *value.string, 0);
    case SUNDER_WANT_SUFFIX:
        return sunder_string_ends_with(want->text, *value.string);
    case SUNDER_WANT_PART:
        return sunder_string_find(want->text, *value.string, 0) >= 0;
    case SUNDER_WANT_ABSENT:
        return sunder_string_find(want->text, *value.string, 0) < 0;
    case SUNDER_WANT_PLACE:
        return value.bits <= want->text.length &&
               sunder_string_has_at(want->text, want->needle, value.bits);
    case SUNDER_WANT_LIST:
        return value.list->length == want->list.length &&
               begins_with(type, value.list, &want->list);
    case SUNDER_WANT_BEGINNING:
        return begins_with(type, value.list, &want->list);
    case SUNDER_WANT_OPAQUE:
        return sunder_value_equal(type, value, want->value);
    default:
        return value.list->length >= want->list.length;
    }
}

static uint64_t hash_text(const sunder_string *text, uint64_t seed)
{
    return sunder_value_hash(&sunder_string_type, (sunder_value){.string = text}, seed);
}

uint64_t sunder_want_hash(const sunder_want *want, const sunder_type *type, uint64_t seed)
{
    seed = sunder_scramble(seed + want->kind + 1);
    if (want->kind == SUNDER_WANT_ANY)
        return seed;
    if (want->kind == SUNDER_WANT_NUMBER)
        return sunder_scramble(sunder_scramble(seed + want->base) + want->care) + want->span;
    if (want->kind == SUNDER_WANT_OPAQUE)
        return sunder_value_hash(type, want->value, seed);
    if (want->kind == SUNDER_WANT_PLACE)
        return hash_text(&want->text, hash_text(&want->needle, seed));
    if (type->kind == SUNDER_TYPE_STRING)
        return hash_text(&want->text, seed);
    return sunder_value_hash(type, (sunder_value){.list = &want->list}, seed);
}

/* Numbers count by their digits, so that undoing a product or a running sum is progress. */
static double list_bits(const sunder_list *list, const sunder_type *element)
{
    if (element->kind != SUNDER_TYPE_INT)
        return ITEM_BITS * (double)list->length;
    uint64_t bits = 0;
    for (size_t i = 0; i < list->length; i++)
        bits += 64 - (uint64_t)__builtin_clrsbll(list->items[i].integer);
    return (double)bits;
}

double sunder_want_difficulty(const sunder_want *want, const sunder_type *type)
{
    switch (want->kind) {
    case SUNDER_WANT_ANY:
        return 0;
    case SUNDER_WANT_STRING:
        return ITEM_BITS * (double)want->text.length + 1;
    case SUNDER_WANT_LIST:
    case SUNDER_WANT_BEGINNING:
        return list_bits(&want->list, type->element) + 1;
    default:
        return type->kind == SUNDER_TYPE_BITVECTOR ? __builtin_popcountll(want->care) : ITEM_BITS;
    }
}
