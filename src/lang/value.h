/* What can be done with values. Plug-ins share their layout, so sunder/plugin.h declares it. */
#pragma once

#include "lang/text.h"
#include "lang/type.h"

/* Makes `value` a new list and returns its items, for the caller to fill. */
static inline sunder_value *sunder_list_new(sunder_arena *arena, size_t length, sunder_value *value)
{
    sunder_list *list = sunder_arena_allocate(arena, sizeof *list + length * sizeof *value);
    sunder_value *items = (sunder_value *)(list + 1);
    *list = (sunder_list){length, items};
    value->list = list;
    return items;
}

/* These take data only: no function may occur in `type`. */
bool sunder_value_equal(const sunder_type *type, sunder_value a, sunder_value b);
uint64_t sunder_value_hash(const sunder_type *type, sunder_value value, uint64_t seed);
sunder_value sunder_value_copy(sunder_arena *arena, const sunder_type *type, sunder_value value);
/* 1 for a scalar; for a list or a string, 1 and the sizes of its items; for an opaque value,
 * 1 and its words. */
size_t sunder_value_size(const sunder_type *type, sunder_value value);
/* Whether the size is at most `limit`, in time bounded by `limit`. Lists may share items, so a few
 * steps can make a nested list that is too large to print, hash, copy or even measure. */
bool sunder_value_fits(const sunder_type *type, sunder_value value, size_t limit);
/* As JSON, with every digit. A bit-vector is a string such as "#x0f" or "#b101". */
void sunder_value_print(sunder_buffer *out, const sunder_type *type, sunder_value value);
/* The same without the quotes. */
void sunder_bitvector_print(sunder_buffer *out, uint32_t width, uint64_t bits);
void sunder_value_pack(sunder_buffer *out, const sunder_type *type, sunder_value value);
sunder_value sunder_value_unpack(sunder_cursor *in, sunder_arena *arena, const sunder_type *type);
