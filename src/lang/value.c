#include "lang/value.h"

#include <inttypes.h>
#include <string.h>
#include <xxhash.h>

#include "base/random.h"
#include "lang/plugin/opaque.h"

static bool is_list(const sunder_type *type)
{
    return type->kind == SUNDER_TYPE_LIST;
}

static bool is_string(const sunder_type *type)
{
    return type->kind == SUNDER_TYPE_STRING;
}

static bool is_opaque(const sunder_type *type)
{
    return type->kind == SUNDER_TYPE_OPAQUE;
}

/* Whether a list's items are numbers, and so can be treated as plain bytes. */
static bool is_flat(const sunder_type *list)
{
    return !is_list(list->element) && !is_string(list->element) && !is_opaque(list->element);
}

bool sunder_value_equal(const sunder_type *type, sunder_value a, sunder_value b)
{
    if (is_string(type))
        return a.string->length == b.string->length &&
               wmemcmp(a.string->characters, b.string->characters, a.string->length) == 0;
    if (is_opaque(type))
        return sunder_opaque_equal(type, a, b);
    if (!is_list(type))
        return a.integer == b.integer;
    const size_t length = a.list->length;
    if (length != b.list->length)
        return false;
    if (length > 0 && is_flat(type))
        return memcmp(a.list->items, b.list->items, length * sizeof(sunder_value)) == 0;
    for (size_t i = 0; i < length; i++)
        if (!sunder_value_equal(type->element, a.list->items[i], b.list->items[i]))
            return false;
    return true;
}

uint64_t sunder_value_hash(const sunder_type *type, sunder_value value, uint64_t seed)
{
    /* Scrambled first, so that a change of the seed cannot cancel a change of the value. */
    seed = sunder_scramble(seed + 0x9e3779b97f4a7c15);
    if (is_string(type))
        return XXH3_64bits_withSeed(value.string->characters,
                                    value.string->length * sizeof(wchar_t), seed);
    if (is_opaque(type))
        return sunder_opaque_hash(type, value, seed);
    if (!is_list(type))
        return sunder_scramble(seed + (uint64_t)value.integer);
    const sunder_list *list = value.list;
    if (is_flat(type))
        return XXH3_64bits_withSeed(list->items, list->length * sizeof(sunder_value), seed);
    uint64_t hash = seed + list->length;
    for (size_t i = 0; i < list->length; i++)
        hash = sunder_value_hash(type->element, list->items[i], hash);
    return hash;
}

sunder_value sunder_value_copy(sunder_arena *arena, const sunder_type *type, sunder_value value)
{
    if (is_string(type)) {
        const sunder_string string = *value.string;
        wmemcpy(sunder_string_new(arena, string.length, &value.string), string.characters,
                string.length);
    }
    if (is_opaque(type)) {
        const void *bytes = value.opaque;
        const size_t size = sunder_opaque_size(value);
        memcpy(sunder_opaque_new(arena, size, &value), bytes, size);
    }
    if (!is_list(type))
        return value;
    const sunder_list *list = value.list;
    sunder_value *items = sunder_list_new(arena, list->length, &value);
    if (!is_flat(type))
        for (size_t i = 0; i < list->length; i++)
            items[i] = sunder_value_copy(arena, type->element, list->items[i]);
    else if (list->length > 0)
        memcpy(items, list->items, list->length * sizeof *items);
    return value;
}

/* The size, or as much of it as shows that it is over the limit. */
static size_t measure(const sunder_type *type, sunder_value value, size_t limit)
{
    if (is_opaque(type))
        return 1 + (sunder_opaque_size(value) + sizeof value - 1) / sizeof value;
    if (!is_list(type))
        return is_string(type) ? 1 + value.string->length : 1;
    if (is_flat(type))
        return 1 + value.list->length;
    size_t size = 1;
    for (size_t i = 0; i < value.list->length && size <= limit; i++)
        size += measure(type->element, value.list->items[i], limit - size);
    return size;
}

size_t sunder_value_size(const sunder_type *type, sunder_value value)
{
    return measure(type, value, SIZE_MAX);
}

bool sunder_value_fits(const sunder_type *type, sunder_value value, size_t limit)
{
    return measure(type, value, limit) <= limit;
}

void sunder_bitvector_print(sunder_buffer *out, uint32_t width, uint64_t bits)
{
    if (width % 4 == 0) {
        sunder_buffer_format(out, "#x%0*" PRIx64, (int)width / 4, bits);
        return;
    }
    sunder_buffer_text(out, "#b");
    while (width--)
        sunder_buffer_text(out, (bits >> width) & 1 ? "1" : "0");
}

void sunder_value_print(sunder_buffer *out, const sunder_type *type, sunder_value value)
{
    if (type->kind == SUNDER_TYPE_BOOL) {
        sunder_buffer_text(out, value.integer ? "true" : "false");
    } else if (is_string(type)) {
        sunder_string_print_json(out, *value.string);
    } else if (type->kind == SUNDER_TYPE_BITVECTOR) {
        sunder_buffer_text(out, "\"");
        sunder_bitvector_print(out, type->width, value.bits);
        sunder_buffer_text(out, "\"");
    } else if (is_opaque(type)) {
        sunder_opaque_print(out, type, value);
    } else if (!is_list(type)) {
        sunder_buffer_format(out, "%" PRId64, value.integer);
    } else {
        sunder_buffer_text(out, "[");
        for (size_t i = 0; i < value.list->length; i++) {
            sunder_buffer_text(out, i ? ", " : "");
            sunder_value_print(out, type->element, value.list->items[i]);
        }
        sunder_buffer_text(out, "]");
    }
}

void sunder_value_pack(sunder_buffer *out, const sunder_type *type, sunder_value value)
{
    if (is_string(type)) {
        sunder_pack_word(out, value.string->length);
        sunder_buffer_add(out, value.string->characters, value.string->length * sizeof(wchar_t));
        return;
    }
    if (is_opaque(type)) {
        sunder_pack_word(out, sunder_opaque_size(value));
        sunder_buffer_add(out, value.opaque, sunder_opaque_size(value));
        return;
    }
    if (!is_list(type)) {
        sunder_pack_word(out, (uint64_t)value.integer);
        return;
    }
    sunder_pack_word(out, value.list->length);
    for (size_t i = 0; i < value.list->length; i++)
        sunder_value_pack(out, type->element, value.list->items[i]);
}

sunder_value sunder_value_unpack(sunder_cursor *in, sunder_arena *arena, const sunder_type *type)
{
    const uint64_t word = sunder_unpack_word(in);
    sunder_value value = {.integer = (int64_t)word};
    if (is_string(type))
        sunder_unpack_bytes(in, sunder_string_new(arena, word, &value.string),
                            word * sizeof(wchar_t));
    if (is_opaque(type))
        sunder_unpack_bytes(in, sunder_opaque_new(arena, word, &value), word);
    if (is_list(type)) {
        sunder_value *items = sunder_list_new(arena, word, &value);
        for (size_t i = 0; i < word; i++)
            items[i] = sunder_value_unpack(in, arena, type->element);
    }
    return value;
}
