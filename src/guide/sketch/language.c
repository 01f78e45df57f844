#include "guide/sketch/language.h"

#include <stdlib.h>
#include <string.h>

#include "guide/sketch/outline.h"
#include "lang/infer.h"

enum {
    UNREADABLE = 1 << 20
};

/* To inference a hole is a constant of every type. */
static const sunder_primitive hole = {.name = SUNDER_HOLE, .type = "t0"};

/* Release with free(source->calls.items). NULL on failure. */
static const sunder_term *read_term(const sunder_dsl *dsl, sunder_listing *source,
                                    sunder_arena *arena, sunder_error *error)
{
    sunder_vocabulary words = {0};
    SUNDER_PUSH(&words, &hole);
    for (size_t i = 0; i < dsl->vocabulary.count; i++)
        SUNDER_PUSH(&words, dsl->vocabulary.items[i]);
    source->vocabulary = &words;
    const sunder_expression *form = sunder_sketch_form(arena, source->text, error);
    const sunder_term *term = form ? sunder_term_read(arena, source, form, error) : NULL;
    source->vocabulary = NULL;
    free((void *)words.items);
    return term;
}

static bool has_entry(const sunder_dsl *dsl, const char *name)
{
    for (uint32_t i = 0; i < dsl->count; i++)
        if (strcmp(dsl->entries[i].name, name) == 0)
            return true;
    return false;
}

static uint32_t count_lacking(const sunder_dsl *dsl, const sunder_term *term)
{
    uint32_t count = term->kind == SUNDER_TERM_PRIMITIVE && term->primitive != &hole &&
                     !has_entry(dsl, term->primitive->name);
    for (uint32_t i = 0; i < term->count; i++)
        count += count_lacking(dsl, term->children[i]);
    return count;
}

uint32_t sunder_dsl_lacks(const sunder_dsl *dsl, const char *sketch)
{
    sunder_arena arena = {0};
    sunder_listing source = {.text = sketch};
    const sunder_term *term = read_term(dsl, &source, &arena, &(sunder_error){0});
    const uint32_t count = term ? count_lacking(dsl, term) : UNREADABLE;
    free(source.calls.items);
    sunder_arena_release(&arena);
    return count;
}

static uint32_t count_inputs(const sunder_term *term)
{
    uint32_t count = term->kind == SUNDER_TERM_INPUT ? term->index + 1 : 0;
    for (uint32_t i = 0; i < term->count; i++) {
        const uint32_t below = count_inputs(term->children[i]);
        count = SUNDER_MAX(count, below);
    }
    return count;
}

static bool check_type(const sunder_listing *source, const sunder_term *term,
                       const sunder_type *type, sunder_arena *arena, sunder_error *error)
{
    const uint32_t arity = sunder_type_arity(type);
    if (count_inputs(term) > arity) /* the grammar lacks that input, and can say where it stands */
        return true;
    const sunder_type **inputs = SUNDER_ARENA_NEW(arena, const sunder_type *, arity + 1);
    for (uint32_t i = 0; i < arity; i++)
        inputs[i] = sunder_type_parameter(type, i);
    const sunder_type *found = sunder_listing_infer(arena, source, term, inputs, arity, error);
    const sunder_type *wanted = sunder_type_result(type);
    return found &&
           (sunder_type_is_instance(wanted, found) ||
            sunder_fail_at(error, source->text, source->text,
                           "the output must be %s, not %s, in %s", sunder_type_text(arena, wanted),
                           sunder_type_text(arena, found), source->text));
}

typedef SUNDER_VECTOR(sunder_dsl_entry) entries;

/* `grown` holds the DSL's entries. */
static void add_literals(sunder_dsl *dsl, const sunder_term *term, entries *grown,
                         sunder_arena *arena)
{
    for (uint32_t i = 0; i < term->count; i++)
        add_literals(dsl, term->children[i], grown, arena);
    if (term->kind != SUNDER_TERM_LITERAL)
        return;
    const sunder_dsl_entry entry = sunder_dsl_entry_of(arena, term);
    if (has_entry(dsl, entry.name))
        return;
    SUNDER_PUSH(grown, entry);
    dsl->entries = grown->items;
    dsl->count++;
}

bool sunder_dsl_adopt(sunder_dsl *dsl, const char *sketch, const sunder_type *type,
                      sunder_arena *arena, sunder_error *error)
{
    sunder_listing source = {.text = sketch};
    const sunder_term *term = read_term(dsl, &source, arena, error);
    const bool suits = term && check_type(&source, term, type, arena, error);
    free(source.calls.items);
    if (!suits)
        return false;
    entries grown = {0};
    for (uint32_t i = 0; i < dsl->count; i++)
        SUNDER_PUSH(&grown, dsl->entries[i]);
    add_literals(dsl, term, &grown, arena);
    dsl->entries = sunder_arena_copy(arena, grown.items, grown.count * sizeof *grown.items);
    free(grown.items);
    return true;
}
