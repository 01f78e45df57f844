/* A table as a task: the rows that are filled in are its examples, and the others await the answer.
 */
#pragma once

#include "table/roles.h"

/* A row whose output cell is empty. */
typedef struct sunder_vacancy {
    const sunder_value *inputs; /* NULL if they are all empty too */
    uint32_t line;
    uint32_t start; /* of the bytes of the source that the new cell replaces */
    uint32_t end;
    uint32_t shortfall; /* delimiters that a short row lacks before that cell */
} sunder_vacancy;

typedef struct sunder_table_column {
    const char *name; /* empty if it has none */
    uint32_t index;
} sunder_table_column;

/* What it takes to write the table again. It lives in its task's arena. */
typedef struct sunder_sheet {
    const char *path;
    const char *source; /* the file's text */
    bool marked;        /* a byte-order mark came before that */
    char delimiter;
    bool quoted;          /* the examples have quotes that they do not need */
    uint32_t header_line; /* 0 without a header */
    sunder_table_column output;
    sunder_table_column inputs[SUNDER_MAX_INPUTS];
    uint32_t input_count;
    const uint32_t *example_lines;
    const sunder_vacancy *vacancies;
    uint32_t vacancy_count;
} sunder_sheet;

/* By its extension. */
bool sunder_is_table_file(const char *path);

/* A task with a `sheet`. NULL on failure; messages name the file. */
sunder_task *sunder_table_task_read(const char *path, const char *name,
                                    const sunder_table_options *options, sunder_error *error);
