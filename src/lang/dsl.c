#include "lang/dsl.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/table.h"
#include "lang/embedded.h"
#include "lang/expression.h"

enum {
    MAX_FILE_SIZE = 1 << 20,
    MAX_ENTRIES = 1000,
    DEFAULT_TYPE_SIZE = 2,
    MAX_TYPE_SIZE = 8,
};

typedef struct parser {
    sunder_dsl *dsl;
    const char *text;
    SUNDER_VECTOR(sunder_dsl_entry) entries;
    sunder_table names; /* numbered as the entries are */
    sunder_error *error;
} parser;

#define FAIL(in, expression, ...) \
    sunder_fail_at((in)->error, (in)->text, (expression)->place, __VA_ARGS__)

static bool add_entry(parser *in, const sunder_expression *word, const sunder_term *term,
                      const sunder_type *type)
{
    if (in->entries.count == MAX_ENTRIES)
        return FAIL(in, word, "more than the limit of %d primitives and constants", MAX_ENTRIES);
    sunder_buffer printed = {0};
    sunder_term_print(&printed, term);
    const char *name = sunder_arena_string(&in->dsl->arena, printed.items, printed.count);
    free(printed.items);
    if (sunder_table_intern(&in->names, name, strlen(name)) < in->entries.count)
        return FAIL(in, word, "'%s' is listed twice", name);
    SUNDER_PUSH(&in->entries, (sunder_dsl_entry){.name = name, .term = term, .type = type});
    return true;
}

static bool read_primitive(parser *in, const sunder_expression *word)
{
    const sunder_term *term = sunder_term_named(&in->dsl->arena, word->atom);
    if (!term && sunder_primitive_find(word->atom))
        return FAIL(in, word, SUNDER_SIZED_MESSAGE, word->atom);
    if (!term)
        return FAIL(in, word, "unknown primitive '%s'", word->atom);
    if (term->kind != SUNDER_TERM_PRIMITIVE)
        return FAIL(in, word, "'%s' belongs in (constants ...)", word->atom);
    return add_entry(in, word, term,
                     sunder_type_parse(&in->dsl->arena, term->primitive->type, in->error));
}

static bool read_constant(parser *in, const sunder_expression *word)
{
    const sunder_term *term = sunder_term_named(&in->dsl->arena, word->atom);
    if (!term)
        return FAIL(in, word, "a constant is a 64-bit integer, true or false, not '%s'",
                    word->atom);
    if (term->kind != SUNDER_TERM_LITERAL)
        return FAIL(in, word, "'%s' belongs in (primitives ...)", word->atom);
    return add_entry(in, word, term, term->literal.type);
}

static bool read_no_repetition(parser *in, const sunder_expression *word)
{
    uint32_t number = 0;
    if (!sunder_table_find(&in->names, word->atom, strlen(word->atom), &number) ||
        in->entries.items[number].term->kind != SUNDER_TERM_PRIMITIVE)
        return FAIL(in, word, "'%s' is not among this DSL's primitives", word->atom);
    in->entries.items[number].no_repetition = true;
    return true;
}

static bool read_type_size(parser *in, const sunder_expression *word)
{
    char *end = NULL;
    const long size = strtol(word->atom, &end, 10);
    if (in->dsl->type_size != 0)
        return FAIL(in, word, "the type size is given twice");
    if (*end || size < 1 || size > MAX_TYPE_SIZE)
        return FAIL(in, word, "the type size is a number from 1 to %d, not '%s'", MAX_TYPE_SIZE,
                    word->atom);
    in->dsl->type_size = (uint32_t)size;
    return true;
}

/* A section is its name and any number of words. */
static const struct section {
    const char *name;
    bool (*read)(parser *in, const sunder_expression *word);
    bool refers; /* to entries, which may come later in the file */
} sections[] = {
    {"primitives", read_primitive, false},
    {"constants", read_constant, false},
    {"no-repetition", read_no_repetition, true},
    {"type-size", read_type_size, false},
};

static const struct section *find_section(const sunder_expression *form)
{
    for (size_t i = 0; i < SUNDER_LENGTH(sections); i++)
        if (sunder_expression_starts_with(form, sections[i].name))
            return &sections[i];
    return NULL;
}

static bool read_sections(parser *in, const sunder_expression *all, bool referring)
{
    for (size_t i = 0; i < all->count; i++) {
        const sunder_expression *form = &all->items[i];
        const struct section *section = find_section(form);
        if (!section)
            return FAIL(in, form,
                        "expected (primitives ...), (constants ...), (no-repetition ...) or "
                        "(type-size N); a comment starts with ';'");
        for (size_t j = 1; section->refers == referring && j < form->count; j++) {
            if (!form->items[j].atom)
                return FAIL(in, &form->items[j], "unexpected '(' in (%s ...)", section->name);
            if (!section->read(in, &form->items[j]))
                return false;
        }
    }
    return true;
}

static bool read_dsl(parser *in)
{
    sunder_dsl *dsl = in->dsl;
    sunder_expression all;
    if (!sunder_expression_read(&dsl->arena, in->text, &all, in->error) ||
        !read_sections(in, &all, false) || !read_sections(in, &all, true))
        return false;
    if (in->entries.count == 0)
        return FAIL(in, &all, "the DSL has no primitives or constants");
    dsl->count = (uint32_t)in->entries.count;
    dsl->entries =
        sunder_arena_copy(&dsl->arena, in->entries.items, dsl->count * sizeof *dsl->entries);
    if (dsl->type_size == 0)
        dsl->type_size = DEFAULT_TYPE_SIZE;
    return true;
}

sunder_dsl *sunder_dsl_parse(const char *name, const char *text, sunder_error *error)
{
    sunder_dsl *dsl = SUNDER_NEW(sunder_dsl, 1);
    dsl->name = sunder_arena_string(&dsl->arena, name, strlen(name));
    parser in = {.dsl = dsl, .text = text, .error = error};
    const bool read = read_dsl(&in);
    free(in.entries.items);
    sunder_table_release(&in.names);
    if (read)
        return dsl;
    sunder_dsl_free(dsl);
    return NULL;
}

static const char *embedded_text(const char *name)
{
    if (strcmp(name, "deepcoder") == 0)
        return SUNDER_DEEPCODER_DSL;
    return strcmp(name, "dreamcoder") == 0 ? SUNDER_DREAMCODER_DSL : NULL;
}

bool sunder_dsl_is_embedded(const char *name)
{
    return embedded_text(name) != NULL;
}

static bool read_file(const char *path, sunder_buffer *text, sunder_error *error)
{
    if (access(path, F_OK) != 0)
        return sunder_fail(error, "unknown DSL '%s': it is not deepcoder, dreamcoder or a file",
                           path);
    return sunder_read_text(path, MAX_FILE_SIZE, text, error);
}

sunder_dsl *sunder_dsl_load(const char *name_or_path, sunder_error *error)
{
    const char *embedded = embedded_text(name_or_path);
    sunder_buffer file = {0};
    sunder_dsl *dsl = NULL;
    if (embedded || read_file(name_or_path, &file, error)) {
        dsl = sunder_dsl_parse(name_or_path, embedded ? embedded : file.items, error);
        if (!dsl)
            sunder_fail_in(error, name_or_path);
    }
    free(file.items);
    return dsl;
}

void sunder_dsl_free(sunder_dsl *dsl)
{
    if (dsl)
        sunder_arena_release(&dsl->arena);
    free(dsl);
}

static bool suits_deepcoder(const sunder_type *type)
{
    return (type->kind == SUNDER_TYPE_LIST ? type->element : type)->kind == SUNDER_TYPE_INT;
}

const char *sunder_dsl_default(const sunder_type *type)
{
    bool list_input = false;
    for (; type->kind == SUNDER_TYPE_FUNCTION; type = type->result) {
        if (!suits_deepcoder(type->parameter))
            return "dreamcoder";
        list_input |= type->parameter->kind == SUNDER_TYPE_LIST;
    }
    return list_input && suits_deepcoder(type) ? "deepcoder" : "dreamcoder";
}
