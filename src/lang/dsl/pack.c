/* A structure goes as it is, and then what it points to. */
#include "lang/dsl/pack.h"

#include <string.h>

void sunder_dsl_pack(sunder_buffer *out, const sunder_dsl *dsl)
{
    sunder_buffer_add(out, dsl, sizeof *dsl);
    sunder_pack_string(out, dsl->name);
    for (const sunder_dsl_entry *entry = dsl->entries; entry < dsl->entries + dsl->count; entry++) {
        sunder_buffer_add(out, entry, sizeof *entry);
        sunder_pack_string(out, entry->name);
        sunder_term_pack(out, entry->term);
        sunder_type_pack(out, entry->type);
    }
    for (size_t i = 0; i < dsl->omitted.count; i++)
        sunder_pack_string(out, dsl->omitted.items[i]);
    for (size_t i = 0; i < dsl->constraints.count; i++)
        sunder_constraint_pack(out, &dsl->constraints.items[i]);
}

static const char *unpack_name(sunder_cursor *in, sunder_arena *arena)
{
    const char *name = sunder_unpack_string(in);
    return sunder_arena_string(arena, name, strlen(name));
}

sunder_dsl *sunder_dsl_unpack(sunder_cursor *in)
{
    sunder_dsl *dsl = SUNDER_NEW(sunder_dsl, 1);
    sunder_unpack_bytes(in, dsl, sizeof *dsl);
    dsl->vocabulary = (sunder_vocabulary){0};
    dsl->arena = (sunder_arena){0};
    dsl->name = unpack_name(in, &dsl->arena);

    sunder_dsl_entry *entries = SUNDER_ARENA_NEW(&dsl->arena, sunder_dsl_entry, dsl->count);
    dsl->entries = entries;
    for (sunder_dsl_entry *entry = entries; entry < entries + dsl->count; entry++) {
        sunder_unpack_bytes(in, entry, sizeof *entry);
        entry->name = unpack_name(in, &dsl->arena);
        entry->term = sunder_term_unpack(in, &dsl->arena);
        entry->type = sunder_type_unpack(in, &dsl->arena);
    }
    dsl->omitted.items = SUNDER_NEW(const char *, dsl->omitted.capacity);
    for (size_t i = 0; i < dsl->omitted.count; i++)
        dsl->omitted.items[i] = unpack_name(in, &dsl->arena);
    dsl->constraints.items = SUNDER_NEW(sunder_constraint, dsl->constraints.capacity);
    for (size_t i = 0; i < dsl->constraints.count; i++)
        dsl->constraints.items[i] = sunder_constraint_unpack(in, &dsl->arena);
    return dsl;
}
