#include "lang/plugin/opaque.h"

#include <string.h>
#include <xxhash.h>

#include "base/random.h"
#include "lang/plugin/host.h"

bool sunder_opaque_equal(const sunder_type *type, sunder_value a, sunder_value b)
{
    if (type->opaque->equal)
        return type->opaque->equal(a.opaque, b.opaque);
    const size_t size = sunder_opaque_size(a);
    return size == sunder_opaque_size(b) && memcmp(a.opaque, b.opaque, size) == 0;
}

uint64_t sunder_opaque_hash(const sunder_type *type, sunder_value value, uint64_t seed)
{
    if (type->opaque->hash)
        return sunder_scramble(seed + type->opaque->hash(value.opaque));
    return XXH3_64bits_withSeed(value.opaque, sunder_opaque_size(value), seed);
}

void sunder_opaque_print(sunder_buffer *out, const sunder_type *type, sunder_value value)
{
    sunder_arena arena = {0};
    sunder_value form;
    type->opaque->write(SUNDER_FREE_HOST(&arena), value.opaque, &form);
    sunder_buffer_format(out, "{\"%s\": ", type->opaque->name);
    sunder_value_print(out, type->form, form);
    sunder_buffer_text(out, "}");
    sunder_arena_release(&arena);
}

const char *sunder_opaque_read(sunder_arena *arena, const sunder_type *type, sunder_value form,
                               sunder_value *value)
{
    return type->opaque->read(SUNDER_FREE_HOST(arena), form, value);
}

bool sunder_opaque_draw(sunder_arena *arena, const sunder_type *type, uint64_t seed,
                        sunder_value *value)
{
    if (type->opaque->draw)
        type->opaque->draw(SUNDER_FREE_HOST(arena), seed, value);
    return type->opaque->draw != NULL;
}
