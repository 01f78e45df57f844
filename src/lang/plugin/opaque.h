/* Values of plug-ins' types. Each is a run of bytes, with its size in the word before it. */
#pragma once

#include "lang/value.h"

/* Makes `value` a new one and returns its bytes, for the caller to fill. */
static inline void *sunder_opaque_new(sunder_arena *arena, size_t size, sunder_value *value)
{
    uint64_t *words = sunder_arena_allocate(arena, sizeof *words + size);
    words[0] = size;
    value->opaque = words + 1;
    return words + 1;
}

static inline size_t sunder_opaque_size(sunder_value value)
{
    return ((const uint64_t *)value.opaque)[-1];
}

bool sunder_opaque_equal(const sunder_type *type, sunder_value a, sunder_value b);
uint64_t sunder_opaque_hash(const sunder_type *type, sunder_value value, uint64_t seed);
/* As JSON: {"NAME": FORM}. */
void sunder_opaque_print(sunder_buffer *out, const sunder_type *type, sunder_value value);
/* Takes a value of `type->form`. Returns NULL, or what is wrong with it. */
const char *sunder_opaque_read(sunder_arena *arena, const sunder_type *type, sunder_value form,
                               sunder_value *value);
/* A random value. Returns false if the type's plug-in makes none. */
bool sunder_opaque_draw(sunder_arena *arena, const sunder_type *type, uint64_t seed,
                        sunder_value *value);
