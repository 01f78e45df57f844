/* Adds mined constants to a DSL's entries. */
#include <string.h>

#include "task/mining/constants.h"

static bool is_omitted(const sunder_dsl *dsl, const char *name)
{
    for (size_t i = 0; i < dsl->omitted.count; i++)
        if (strcmp(dsl->omitted.items[i], name) == 0)
            return true;
    return false;
}

/* A constant that the DSL has already keeps the greater of its two weights. */
static void add_constants(sunder_dsl *dsl, const sunder_examples *examples, const sunder_type *type,
                          uint32_t most, sunder_arena *arena)
{
    if (most == 0)
        return;
    const sunder_constants mined = sunder_mine_constants(examples, type, most, arena);
    sunder_dsl_entry *entries = SUNDER_ARENA_NEW(arena, sunder_dsl_entry, dsl->count + mined.count);
    dsl->entries = memcpy(entries, dsl->entries, dsl->count * sizeof *entries);
    for (uint32_t i = 0; i < mined.count; i++) {
        const sunder_term term = {SUNDER_TERM_LITERAL, .literal = {type, mined.items[i].value}};
        sunder_dsl_entry entry =
            sunder_dsl_entry_of(arena, sunder_arena_copy(arena, &term, sizeof term));
        if (is_omitted(dsl, entry.name))
            continue;
        entry.weight = mined.items[i].weight * dsl->mined_weight;
        uint32_t place = 0;
        while (place < dsl->count && strcmp(entries[place].name, entry.name) != 0)
            place++;
        if (place == dsl->count)
            entries[dsl->count++] = entry;
        entries[place].weight = SUNDER_MAX(entries[place].weight, entry.weight);
    }
}

const sunder_dsl *sunder_dsl_with_constants(const sunder_dsl *dsl, const sunder_examples *examples,
                                            sunder_arena *arena)
{
    sunder_dsl *extended = sunder_arena_copy(arena, dsl, sizeof *dsl);
    add_constants(extended, examples, &sunder_string_type, dsl->mined_strings, arena);
    add_constants(extended, examples, &sunder_int_type, dsl->mined_integers, arena);
    return extended;
}
