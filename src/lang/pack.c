/* Terms, and the primitives that they hold, as bytes. */
#include <string.h>

#include "lang/term.h"

/* Set in the word that holds a term's kind. */
enum {
    KIND = 0xff,
    SPELLED = 0x100,
    DERIVED = 0x200,
};

static void pack_derived(sunder_buffer *out, const sunder_primitive *primitive)
{
    sunder_pack_string(out, primitive->type);
    sunder_pack_word(out, primitive->body != NULL);
    if (primitive->body) {
        sunder_pack_word(out, primitive->arity);
        sunder_term_pack(out, primitive->body);
    } else {
        sunder_pack_string(out, primitive->original->name);
        sunder_buffer_add(out, &primitive->sizes, sizeof primitive->sizes);
    }
}

void sunder_term_pack(sunder_buffer *out, const sunder_term *term)
{
    const bool derived =
        term->kind == SUNDER_TERM_PRIMITIVE && sunder_primitive_is_derived(term->primitive);
    sunder_pack_word(out, term->kind | (term->spelling ? SPELLED : 0) | (derived ? DERIVED : 0));
    if (term->spelling)
        sunder_pack_string(out, term->spelling);
    if (term->kind == SUNDER_TERM_PRIMITIVE) {
        sunder_pack_string(out, term->primitive->name);
        if (derived)
            pack_derived(out, term->primitive);
    } else if (term->kind == SUNDER_TERM_LITERAL) {
        sunder_type_pack(out, term->literal.type);
        sunder_value_pack(out, term->literal.type, term->literal.value);
    } else {
        sunder_pack_word(out, (uint64_t)term->count << 32 | term->index);
        for (uint32_t i = 0; i < term->count; i++)
            sunder_term_pack(out, term->children[i]);
    }
}

static const sunder_primitive *unpack_primitive(sunder_cursor *in, sunder_arena *arena,
                                                bool derived)
{
    const char *name = sunder_unpack_string(in);
    if (!derived)
        return sunder_primitive_find(name);
    const char *type = sunder_unpack_string(in);
    if (sunder_unpack_word(in)) {
        const uint32_t arity = (uint32_t)sunder_unpack_word(in);
        return sunder_primitive_define(arena, name, type, arity, sunder_term_unpack(in, arena));
    }
    const sunder_primitive *original = sunder_primitive_find(sunder_unpack_string(in));
    sunder_sizes sizes;
    sunder_unpack_bytes(in, &sizes, sizeof sizes);
    return sunder_primitive_instance(arena, original, name, type, sizes);
}

const sunder_term *sunder_term_unpack(sunder_cursor *in, sunder_arena *arena)
{
    const uint64_t header = sunder_unpack_word(in);
    sunder_term *term = SUNDER_ARENA_NEW(arena, sunder_term, 1);
    *term = (sunder_term){.kind = header & KIND};
    if (header & SPELLED) {
        const char *spelling = sunder_unpack_string(in);
        term->spelling = sunder_arena_string(arena, spelling, strlen(spelling));
    }
    if (term->kind == SUNDER_TERM_PRIMITIVE) {
        term->primitive = unpack_primitive(in, arena, header & DERIVED);
    } else if (term->kind == SUNDER_TERM_LITERAL) {
        term->literal.type = sunder_type_unpack(in, arena);
        term->literal.value = sunder_value_unpack(in, arena, term->literal.type);
    } else {
        const uint64_t word = sunder_unpack_word(in);
        term->index = (uint32_t)word;
        term->count = (uint32_t)(word >> 32);
        const sunder_term **children = SUNDER_ARENA_NEW(arena, const sunder_term *, term->count);
        for (uint32_t i = 0; i < term->count; i++)
            children[i] = sunder_term_unpack(in, arena);
        term->children = children;
    }
    return term;
}
