/* The parts of a table: its header, the column to fill in, and the columns to fill it from. */
#pragma once

#include "table/grid.h"
#include "task/json.h"

/* What the user has said. All zeros leaves everything to be found out. */
typedef struct sunder_table_options {
    const char *column; /* a name, or a number from 1 */
    const char *from;   /* the same, separated by commas */
    uint32_t header;    /* its line */
    bool no_header;
} sunder_table_options;

typedef struct sunder_roles {
    bool has_header; /* which is then the row before `body` */
    size_t body;     /* the first row of data */
    uint32_t output;
    uint32_t inputs[SUNDER_MAX_INPUTS];
    uint32_t input_count;
} sunder_roles;

/* Sets `has_header` and `body`, in a grid that has rows. */
bool sunder_find_header(const sunder_grid *grid, const sunder_table_options *options,
                        sunder_roles *roles, sunder_error *error);

/* Joined files, and reports with pages, have it more than once. */
void sunder_drop_repeated_headers(sunder_grid *grid, const sunder_roles *roles);

/* Then sets the rest of the roles. */
bool sunder_find_columns(const sunder_grid *grid, const sunder_table_options *options,
                         sunder_roles *roles, sunder_error *error);

/* Empty if the header gives it none. */
static inline const char *sunder_column_name(const sunder_grid *grid, const sunder_roles *roles,
                                             uint32_t column)
{
    return roles->has_header ? sunder_grid_text(grid, roles->body - 1, column) : "";
}

/* Appends a text in quotes, fit for a message: short, and without control characters. */
void sunder_quote_cell(sunder_buffer *out, const char *text);

/* Appends its name in quotes, or else its number. */
void sunder_column_print(sunder_buffer *out, const char *name, uint32_t column);
