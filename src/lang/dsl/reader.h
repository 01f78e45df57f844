/* What the directives of a DSL file share. To add one, declare it here and list it in reader.c. */
#pragma once

#include "base/table.h"
#include "lang/dsl.h"

/* One of the files that make up a DSL. */
typedef struct sunder_dsl_file {
    const char *name;
    const char *text;
    const struct sunder_dsl_file *includer; /* NULL for the outermost */
    sunder_table said;                      /* see sunder_dsl_is_first */
} sunder_dsl_file;

/* Included files are read with the same reader, before the rest of the file that names them. */
typedef struct sunder_dsl_reader {
    sunder_dsl *dsl;       /* its arena keeps what is read, expressions too */
    sunder_dsl_file *file; /* being read */
    /* The DSL gets those that are not omitted, so refer to one by its name or term. */
    SUNDER_VECTOR(sunder_dsl_entry) entries;
    sunder_table names;    /* numbered as the entries are */
    sunder_table included; /* the files met so far */
    bool reads_files;      /* else only embedded DSLs can be included */
    sunder_error *error;
} sunder_dsl_reader;

#define SUNDER_DSL_FAIL(in, expression, ...) \
    sunder_fail_at((in)->error, (in)->file->text, (expression)->place, __VA_ARGS__)

/* Reads one word, group or whole form, as its row in the table of directives says. */
typedef bool sunder_directive(sunder_dsl_reader *in, const sunder_expression *item);

/* entries.c */
sunder_directive sunder_dsl_read_primitive, sunder_dsl_read_constant, sunder_dsl_read_omission,
    sunder_dsl_read_no_repetition, sunder_dsl_read_leaf_arguments, sunder_dsl_read_outermost;
/* numbers.c */
sunder_directive sunder_dsl_read_type_size, sunder_dsl_read_lambda_depth, sunder_dsl_read_depth,
    sunder_dsl_read_size, sunder_dsl_read_variable_depth, sunder_dsl_read_mined,
    sunder_dsl_read_weights;
/* constraints.c */
sunder_directive sunder_dsl_read_constraint, sunder_dsl_read_redundancy;
sunder_directive sunder_dsl_read_definition; /* define.c */
sunder_directive sunder_dsl_read_inclusion;  /* include.c */

/* Adds a file's directives to the DSL. A failure has its line and column. */
bool sunder_dsl_read_text(sunder_dsl_reader *in, const char *name, const char *text);
/* The same for an embedded DSL or a file, which a failure names. */
bool sunder_dsl_read_named(sunder_dsl_reader *in, const char *name_or_path);

/* Whether this file has not said `what` of `name` before. It may overrule one that it includes. */
bool sunder_dsl_is_first(sunder_dsl_reader *in, const char *what, const char *name);

/* Adds a primitive or a literal, which is written at `place`. */
bool sunder_dsl_add_entry(sunder_dsl_reader *in, const sunder_expression *place,
                          const sunder_term *term);
/* NULL if there is none. Omitted entries are found too. Valid until the next one is added. */
sunder_dsl_entry *sunder_dsl_find_entry(sunder_dsl_reader *in, const sunder_expression *item);
/* The weight of all that goes by a word such as "inputs". NULL for other words. */
double *sunder_dsl_class_weight(sunder_dsl *dsl, const char *word);
