/* The directives of a DSL file, and the order in which they are read. */
#include "lang/dsl/reader.h"

#include <stdlib.h>

/* A file is read once for each, so that a directive may name what a later one adds. */
typedef enum pass {
    INCLUDE,
    DECLARE,
    REFER,
} pass;

/* What a directive's function is given. */
typedef enum shape {
    WORDS, /* each item after its name, which must be a word */
    VALUE, /* the same, and there must be one */
    ITEMS, /* each item, whatever it is */
    WHOLE, /* the form itself, name and all */
} shape;

static const struct directive {
    const char *name;
    sunder_directive *read;
    pass pass;
    shape shape;
} directives[] = {
    {"include", sunder_dsl_read_inclusion, INCLUDE, WORDS},
    {"primitives", sunder_dsl_read_primitive, DECLARE, WORDS},
    {"constants", sunder_dsl_read_constant, DECLARE, ITEMS},
    {"define", sunder_dsl_read_definition, DECLARE, WHOLE},
    {"omit", sunder_dsl_read_omission, REFER, ITEMS},
    {"mine", sunder_dsl_read_mined, DECLARE, ITEMS},
    {"weights", sunder_dsl_read_weights, REFER, ITEMS},
    {"leaf-arguments", sunder_dsl_read_leaf_arguments, REFER, WORDS},
    {"outermost", sunder_dsl_read_outermost, REFER, WORDS},
    {"no-repetition", sunder_dsl_read_no_repetition, REFER, WORDS},
    {"constraints", sunder_dsl_read_constraint, REFER, ITEMS},
    {"redundant", sunder_dsl_read_redundancy, REFER, ITEMS},
    {"type-size", sunder_dsl_read_type_size, DECLARE, VALUE},
    {"lambdas", sunder_dsl_read_lambda_depth, DECLARE, VALUE},
    {"depth", sunder_dsl_read_depth, DECLARE, VALUE},
    {"max-size", sunder_dsl_read_size, DECLARE, VALUE},
    {"min-variable-depth", sunder_dsl_read_variable_depth, DECLARE, VALUE},
};

static const struct directive *find_directive(const sunder_expression *form)
{
    for (size_t i = 0; i < SUNDER_LENGTH(directives); i++)
        if (sunder_expression_starts_with(form, directives[i].name))
            return &directives[i];
    return NULL;
}

static bool refuse_form(sunder_dsl_reader *in, const sunder_expression *form)
{
    if (form->count == 0 || !form->items[0].atom)
        return SUNDER_DSL_FAIL(
            in, form, "expected a directive such as (primitives ...); a comment starts with ';'");
    sunder_buffer names = {0};
    for (size_t i = 0; i < SUNDER_LENGTH(directives); i++)
        sunder_buffer_format(&names, "%s%s", i ? ", " : "", directives[i].name);
    SUNDER_DSL_FAIL(in, form, "unknown directive '%.40s'; there are %s", form->items[0].atom,
                    names.items);
    free(names.items);
    return false;
}

static bool read_form(sunder_dsl_reader *in, const struct directive *directive,
                      const sunder_expression *form)
{
    if (directive->shape == WHOLE)
        return directive->read(in, form);
    if (directive->shape == VALUE && form->count == 1)
        return SUNDER_DSL_FAIL(in, form, "expected a number, as in (%s 2)", directive->name);
    for (const sunder_expression *item = form->items + 1; item < form->items + form->count;
         item++) {
        if (directive->shape != ITEMS && !item->atom)
            return SUNDER_DSL_FAIL(in, item, "unexpected '(' in (%s ...)", directive->name);
        if (!directive->read(in, item))
            return false;
    }
    return true;
}

static bool read_pass(sunder_dsl_reader *in, const sunder_expression *all, pass current)
{
    for (size_t i = 0; i < all->count; i++) {
        const struct directive *directive = find_directive(&all->items[i]);
        if (!directive)
            return refuse_form(in, &all->items[i]);
        if (directive->pass == current && !read_form(in, directive, &all->items[i]))
            return false;
    }
    return true;
}

static bool has_entries(const sunder_dsl_reader *in)
{
    for (size_t i = 0; i < in->entries.count; i++)
        if (!in->entries.items[i].omitted)
            return true;
    return false;
}

bool sunder_dsl_read_text(sunder_dsl_reader *in, const char *name, const char *text)
{
    sunder_dsl_file *includer = in->file;
    sunder_dsl_file file = {.name = name, .text = text, .includer = includer};
    in->file = &file;
    sunder_expression all;
    const bool read = sunder_expression_read(&in->dsl->arena, text, &all, in->error) &&
                      read_pass(in, &all, INCLUDE) && read_pass(in, &all, DECLARE) &&
                      read_pass(in, &all, REFER) &&
                      (includer || has_entries(in) ||
                       SUNDER_DSL_FAIL(in, &all, "the DSL has no primitives or constants"));
    in->file = includer;
    sunder_table_release(&file.said);
    return read;
}

bool sunder_dsl_is_first(sunder_dsl_reader *in, const char *what, const char *name)
{
    sunder_buffer key = {0};
    sunder_buffer_format(&key, "%s: %s", what, name);
    const uint32_t known = in->file->said.count;
    const bool first = sunder_table_intern(&in->file->said, key.items, key.count) == known;
    free(key.items);
    return first;
}
