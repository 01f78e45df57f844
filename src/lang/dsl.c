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
    MAX_LAMBDA_DEPTH = 3,
    MAX_MINED = 100,
    MAX_WEIGHT = 1000000,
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

static bool add_entry(parser *in, const sunder_expression *word, const sunder_term *term)
{
    if (in->entries.count == MAX_ENTRIES)
        return FAIL(in, word, "more than the limit of %d primitives and constants", MAX_ENTRIES);
    const sunder_dsl_entry entry = sunder_dsl_entry_of(&in->dsl->arena, term);
    if (sunder_table_intern(&in->names, entry.name, strlen(entry.name)) < in->entries.count)
        return FAIL(in, word, "'%s' is listed twice", entry.name);
    SUNDER_PUSH(&in->entries, entry);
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
    return add_entry(in, word, term);
}

static bool read_constant(parser *in, const sunder_expression *word)
{
    const sunder_term *term = sunder_term_named(&in->dsl->arena, word->atom);
    if (!term)
        return FAIL(in, word, "a constant is a 64-bit integer, a string, true or false, not '%s'",
                    word->atom);
    if (term->kind != SUNDER_TERM_LITERAL)
        return FAIL(in, word, "'%s' belongs in (primitives ...)", word->atom);
    return add_entry(in, word, term);
}

/* NULL if there is none. A constant may be spelled in several ways. */
static sunder_dsl_entry *find_entry(parser *in, const char *word)
{
    const sunder_term *term = sunder_term_named(&in->dsl->arena, word);
    const char *name = term ? sunder_dsl_entry_of(&in->dsl->arena, term).name : word;
    uint32_t number = 0;
    return sunder_table_find(&in->names, name, strlen(name), &number) ? &in->entries.items[number]
                                                                      : NULL;
}

static sunder_dsl_entry *find_primitive(parser *in, const sunder_expression *word)
{
    sunder_dsl_entry *entry = find_entry(in, word->atom);
    if (entry && entry->term->kind == SUNDER_TERM_PRIMITIVE)
        return entry;
    FAIL(in, word, "'%s' is not among this DSL's primitives", word->atom);
    return NULL;
}

static bool read_no_repetition(parser *in, const sunder_expression *word)
{
    sunder_dsl_entry *entry = find_primitive(in, word);
    if (entry)
        entry->no_repetition = true;
    return entry != NULL;
}

static bool read_leaf_arguments(parser *in, const sunder_expression *word)
{
    sunder_dsl_entry *entry = find_primitive(in, word);
    if (entry)
        entry->leaf_arguments = true;
    return entry != NULL;
}

static bool read_outermost(parser *in, const sunder_expression *word)
{
    sunder_dsl_entry *entry = find_primitive(in, word);
    if (entry)
        entry->outermost = true;
    return entry != NULL;
}

/* A number from 1 to `most` that may be given only once, and is 0 until then. */
static bool read_count(parser *in, const sunder_expression *word, const char *what, int most,
                       uint32_t *count)
{
    char *end = NULL;
    const long number = strtol(word->atom, &end, 10);
    if (*count != 0)
        return FAIL(in, word, "%s is given twice", what);
    if (*end || number < 1 || number > most)
        return FAIL(in, word, "%s is a number from 1 to %d, not '%s'", what, most, word->atom);
    *count = (uint32_t)number;
    return true;
}

static bool read_type_size(parser *in, const sunder_expression *word)
{
    return read_count(in, word, "the type size", MAX_TYPE_SIZE, &in->dsl->type_size);
}

static bool read_lambda_depth(parser *in, const sunder_expression *word)
{
    return read_count(in, word, "the depth of lambdas", MAX_LAMBDA_DEPTH, &in->dsl->lambda_depth);
}

static bool read_mined(parser *in, const sunder_expression *group)
{
    const bool strings = sunder_expression_starts_with(group, "string");
    if (group->count != 2 || !(strings || sunder_expression_starts_with(group, "int")))
        return FAIL(in, group, "expected (string N) or (int N)");
    return read_count(in, &group->items[1], "the number to mine", MAX_MINED,
                      strings ? &in->dsl->mined_strings : &in->dsl->mined_integers);
}

/* NULL if nothing goes by that word. */
static double *find_weight(parser *in, const char *word)
{
    if (strcmp(word, "inputs") == 0)
        return &in->dsl->input_weight;
    if (strcmp(word, SUNDER_LAMBDA_NAME) == 0)
        return &in->dsl->lambda_weight;
    if (strcmp(word, SUNDER_BOUND_NAME) == 0)
        return &in->dsl->bound_weight;
    if (strcmp(word, "mined") == 0)
        return &in->dsl->mined_weight;
    sunder_dsl_entry *entry = find_entry(in, word);
    return entry ? &entry->weight : NULL;
}

static bool read_weights(parser *in, const sunder_expression *group)
{
    if (group->count < 2)
        return FAIL(in, group, "expected a weight and what has it, as in (4 SORT inputs)");
    char *end = NULL;
    const double number = strtod(group->items[0].atom, &end);
    if (*end || !(number >= 1.0 / MAX_WEIGHT && number <= MAX_WEIGHT))
        return FAIL(in, &group->items[0], "a weight is a number from %f to %d, not '%s'",
                    1.0 / MAX_WEIGHT, MAX_WEIGHT, group->items[0].atom);
    for (const sunder_expression *word = group->items + 1; word < group->items + group->count;
         word++) {
        double *weight = find_weight(in, word->atom);
        if (!weight)
            return FAIL(in, word, "'%s' is not in this DSL, nor 'inputs' or 'mined'", word->atom);
        if (*weight != 1)
            return FAIL(in, word, "'%s' has two weights", word->atom);
        *weight = number;
    }
    return true;
}

/* A section is its name and any number of words, or of groups of words. */
static const struct section {
    const char *name;
    bool (*read)(parser *in, const sunder_expression *item);
    bool refers; /* to entries, which may come later in the file */
    bool grouped;
} sections[] = {
    {"primitives", read_primitive, .refers = false},
    {"constants", read_constant, .refers = false},
    {"mine", read_mined, .grouped = true},
    {"weights", read_weights, .refers = true, .grouped = true},
    {"leaf-arguments", read_leaf_arguments, .refers = true},
    {"outermost", read_outermost, .refers = true},
    {"no-repetition", read_no_repetition, .refers = true},
    {"type-size", read_type_size, .refers = false},
    {"lambdas", read_lambda_depth, .refers = false},
};

static bool read_item(parser *in, const struct section *section, const sunder_expression *item)
{
    const sunder_expression *words = section->grouped ? item->items : item;
    for (size_t i = 0; i < (section->grouped ? item->count : 1); i++)
        if (!words[i].atom)
            return FAIL(in, &words[i], "unexpected '(' in (%s ...)", section->name);
    return section->read(in, item);
}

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
                        "expected (primitives ...), (constants ...), (mine ...), (weights ...), "
                        "(leaf-arguments ...), (outermost ...), (no-repetition ...) or (type-size "
                        "N); a comment "
                        "starts with ';'");
        for (size_t j = 1; section->refers == referring && j < form->count; j++)
            if (!read_item(in, section, &form->items[j]))
                return false;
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
    dsl->input_weight = dsl->mined_weight = dsl->lambda_weight = dsl->bound_weight = 1;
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
    if (strcmp(name, "strings") == 0)
        return SUNDER_STRINGS_DSL;
    return strcmp(name, "dreamcoder") == 0 ? SUNDER_DREAMCODER_DSL : NULL;
}

bool sunder_dsl_is_embedded(const char *name)
{
    return embedded_text(name) != NULL;
}

static bool read_file(const char *path, sunder_buffer *text, sunder_error *error)
{
    if (access(path, F_OK) != 0)
        return sunder_fail(
            error, "unknown DSL '%s': it is not deepcoder, dreamcoder, strings or a file", path);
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

static bool holds_string(const sunder_type *type)
{
    if (type->kind == SUNDER_TYPE_FUNCTION)
        return holds_string(type->parameter) || holds_string(type->result);
    return type->kind == SUNDER_TYPE_LIST ? holds_string(type->element)
                                          : type->kind == SUNDER_TYPE_STRING;
}

const char *sunder_dsl_default(const sunder_type *type)
{
    if (holds_string(type))
        return "strings";
    bool list_input = false;
    for (; type->kind == SUNDER_TYPE_FUNCTION; type = type->result) {
        if (!suits_deepcoder(type->parameter))
            return "dreamcoder";
        list_input |= type->parameter->kind == SUNDER_TYPE_LIST;
    }
    return list_input && suits_deepcoder(type) ? "deepcoder" : "dreamcoder";
}
