/* The directives that list primitives and constants, and those that mark them. */
#include <stdlib.h>
#include <string.h>

#include "lang/dsl/reader.h"

enum {
    MAX_ENTRIES = 1000
};

static sunder_dsl_entry *entry_named(sunder_dsl_reader *in, const char *name)
{
    uint32_t number = 0;
    return sunder_table_find(&in->names, name, strlen(name), &number) ? &in->entries.items[number]
                                                                      : NULL;
}

bool sunder_dsl_add_entry(sunder_dsl_reader *in, const sunder_expression *place,
                          const sunder_term *term)
{
    const sunder_dsl_entry entry = sunder_dsl_entry_of(&in->dsl->arena, term);
    const bool primitive = term->kind == SUNDER_TERM_PRIMITIVE;
    sunder_dsl_entry *known = entry_named(in, entry.name);
    if (known && primitive && known->term->primitive != term->primitive)
        return SUNDER_DSL_FAIL(in, place, "this DSL already has a '%s'", entry.name);
    if (!sunder_dsl_is_first(in, "entry", entry.name))
        return SUNDER_DSL_FAIL(in, place, "'%s' is listed twice", entry.name);
    if (known) {
        known->omitted = false;
        return true;
    }
    if (in->entries.count == MAX_ENTRIES)
        return SUNDER_DSL_FAIL(in, place, "more than the limit of %d primitives and constants",
                               MAX_ENTRIES);
    sunder_table_intern(&in->names, entry.name, strlen(entry.name));
    SUNDER_PUSH(&in->entries, entry);
    if (primitive)
        SUNDER_PUSH(&in->dsl->vocabulary, term->primitive);
    return true;
}

static const sunder_term *read_term(sunder_dsl_reader *in, const sunder_expression *item,
                                    sunder_error *error)
{
    sunder_listing source = {.text = in->file->text, .vocabulary = &in->dsl->vocabulary};
    const sunder_term *term = sunder_term_read(&in->dsl->arena, &source, item, error);
    free(source.calls.items);
    return term;
}

/* A constant may be spelled in several ways, so it goes by how it prints. */
sunder_dsl_entry *sunder_dsl_find_entry(sunder_dsl_reader *in, const sunder_expression *item)
{
    const sunder_term *term = NULL;
    if (item->atom)
        term = sunder_term_named(&in->dsl->arena, item->atom);
    else if (sunder_expression_starts_with(item, "list"))
        term = read_term(in, item, &(sunder_error){0});
    if (term && term->kind == SUNDER_TERM_LITERAL)
        return entry_named(in, sunder_dsl_entry_of(&in->dsl->arena, term).name);
    return item->atom ? entry_named(in, item->atom) : NULL;
}

bool sunder_dsl_read_primitive(sunder_dsl_reader *in, const sunder_expression *item)
{
    const sunder_term *term =
        sunder_vocabulary_term(&in->dsl->vocabulary, &in->dsl->arena, item->atom);
    if (!term && sunder_primitive_find(item->atom))
        return SUNDER_DSL_FAIL(in, item, SUNDER_SIZED_MESSAGE, item->atom);
    const sunder_primitive *meant = term ? NULL : sunder_primitive_resembling(item->atom);
    if (meant)
        return SUNDER_DSL_FAIL(in, item, "unknown primitive '%s'; did you mean '%s'?", item->atom,
                               meant->name);
    if (!term)
        return SUNDER_DSL_FAIL(in, item, "unknown primitive '%s'", item->atom);
    if (term->kind != SUNDER_TERM_PRIMITIVE)
        return SUNDER_DSL_FAIL(in, item, "'%s' belongs in (constants ...)", item->atom);
    return sunder_dsl_add_entry(in, item, term);
}

bool sunder_dsl_read_constant(sunder_dsl_reader *in, const sunder_expression *item)
{
    if (!item->atom && !sunder_expression_starts_with(item, "list"))
        return SUNDER_DSL_FAIL(in, item,
                               "expected a constant such as (list 1 2); (define name term) makes "
                               "one of any term");
    const sunder_term *term = read_term(in, item, in->error);
    if (!term && !item->atom)
        return false;
    if (term && term->kind == SUNDER_TERM_PRIMITIVE)
        return SUNDER_DSL_FAIL(in, item, "'%s' belongs in (primitives ...)", item->atom);
    if (!term || term->kind != SUNDER_TERM_LITERAL)
        return SUNDER_DSL_FAIL(
            in, item,
            "a constant is a 64-bit integer, a string, true, false or (list 1 2), not '%s'",
            item->atom);
    return sunder_dsl_add_entry(in, item, term);
}

bool sunder_dsl_read_omission(sunder_dsl_reader *in, const sunder_expression *item)
{
    sunder_dsl_entry *entry = sunder_dsl_find_entry(in, item);
    if (!entry)
        return SUNDER_DSL_FAIL(in, item, "'%s' is not in this DSL",
                               sunder_expression_text(&in->dsl->arena, item));
    entry->omitted = true;
    return true;
}

static sunder_dsl_entry *find_primitive(sunder_dsl_reader *in, const sunder_expression *word)
{
    sunder_dsl_entry *entry = sunder_dsl_find_entry(in, word);
    if (entry && entry->term->kind == SUNDER_TERM_PRIMITIVE)
        return entry;
    SUNDER_DSL_FAIL(in, word, "'%s' is not among this DSL's primitives", word->atom);
    return NULL;
}

bool sunder_dsl_read_no_repetition(sunder_dsl_reader *in, const sunder_expression *item)
{
    sunder_dsl_entry *entry = find_primitive(in, item);
    if (entry)
        entry->no_repetition = true;
    return entry != NULL;
}

bool sunder_dsl_read_leaf_arguments(sunder_dsl_reader *in, const sunder_expression *item)
{
    sunder_dsl_entry *entry = find_primitive(in, item);
    if (entry)
        entry->leaf_arguments = true;
    return entry != NULL;
}

bool sunder_dsl_read_outermost(sunder_dsl_reader *in, const sunder_expression *item)
{
    sunder_dsl_entry *entry = find_primitive(in, item);
    if (entry)
        entry->outermost = true;
    return entry != NULL;
}
