#include "lang/dsl.h"

#include <stdlib.h>
#include <string.h>

#include "lang/dsl/reader.h"
#include "lang/plugin/registry.h"

enum {
    DEFAULT_TYPE_SIZE = 2
};

sunder_dsl_entry sunder_dsl_entry_of(sunder_arena *arena, const sunder_term *term)
{
    sunder_error unused;
    sunder_buffer name = {0};
    sunder_term_print(&name, term);
    const sunder_dsl_entry entry = {
        .name = sunder_arena_string(arena, name.items, name.count),
        .term = term,
        .type = term->kind == SUNDER_TERM_LITERAL
                    ? term->literal.type
                    : sunder_type_parse(arena, term->primitive->type, &unused),
        .weight = 1,
    };
    free(name.items);
    return entry;
}

static void keep_entries(const sunder_dsl_reader *in)
{
    sunder_dsl *dsl = in->dsl;
    sunder_dsl_entry *entries = SUNDER_ARENA_NEW(&dsl->arena, sunder_dsl_entry, in->entries.count);
    for (size_t i = 0; i < in->entries.count; i++)
        if (in->entries.items[i].omitted)
            SUNDER_PUSH(&dsl->omitted, in->entries.items[i].name);
        else
            entries[dsl->count++] = in->entries.items[i];
    dsl->entries = entries;
}

/* Finds the text by the name, if there is none. */
static sunder_dsl *read_dsl(const char *name, const char *text, sunder_error *error)
{
    sunder_dsl *dsl = SUNDER_NEW(sunder_dsl, 1);
    dsl->name = sunder_arena_string(&dsl->arena, name, strlen(name));
    dsl->embedded = !text && sunder_dsl_is_embedded(name);
    dsl->type_size = DEFAULT_TYPE_SIZE;
    dsl->input_weight = dsl->mined_weight = dsl->lambda_weight = dsl->bound_weight = 1;
    sunder_dsl_reader in = {.dsl = dsl, .reads_files = !text, .error = error};
    const bool read =
        text ? sunder_dsl_read_text(&in, name, text) : sunder_dsl_read_named(&in, name);
    if (read)
        keep_entries(&in);
    free(in.entries.items);
    sunder_table_release(&in.names);
    sunder_table_release(&in.included);
    if (read)
        return dsl;
    sunder_dsl_free(dsl);
    return NULL;
}

sunder_dsl *sunder_dsl_parse(const char *name, const char *text, sunder_error *error)
{
    return read_dsl(name, text, error);
}

sunder_dsl *sunder_dsl_load(const char *name_or_path, sunder_error *error)
{
    return read_dsl(name_or_path, NULL, error);
}

void sunder_dsl_free(sunder_dsl *dsl)
{
    if (!dsl)
        return;
    free(dsl->vocabulary.items);
    free((void *)dsl->omitted.items);
    free(dsl->constraints.items);
    sunder_arena_release(&dsl->arena);
    free(dsl);
}

const sunder_term *sunder_dsl_program(const sunder_dsl *dsl, const char *text, sunder_arena *arena,
                                      sunder_error *error)
{
    sunder_listing source = {.text = text, .vocabulary = dsl ? &dsl->vocabulary : NULL};
    const sunder_term *program = sunder_program_read(arena, &source, error);
    free(source.calls.items);
    return program;
}

static bool holds_string(const sunder_type *type)
{
    if (type->kind == SUNDER_TYPE_FUNCTION)
        return holds_string(type->parameter) || holds_string(type->result);
    return type->kind == SUNDER_TYPE_LIST ? holds_string(type->element)
                                          : type->kind == SUNDER_TYPE_STRING;
}

const char *sunder_dsl_default(const sunder_type *type)
{
    const sunder_loaded_plugin *plugin = sunder_plugin_behind(type);
    if (plugin)
        return plugin->name;
    return holds_string(type) ? "strings" : "list";
}
