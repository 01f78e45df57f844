#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "table/roles.h"
#include "task/report.h"

enum {
    QUOTED_BYTES = 40,
    LISTED_COLUMNS = 8
};

typedef struct census {
    const sunder_grid *grid;
    sunder_roles *roles;
    size_t rows;    /* of the body */
    size_t *filled; /* by column */
    uint32_t width; /* of the header or, without one, of the table */
    sunder_buffer scratch;
    sunder_error *error;
} census;

void sunder_quote_cell(sunder_buffer *out, const char *text)
{
    size_t length = strnlen(text, QUOTED_BYTES);
    while ((text[length] & 0xc0) == 0x80)
        length++;
    sunder_buffer shown = {0};
    sunder_buffer_add(&shown, text, length);
    sunder_buffer_text(out, "\"");
    sunder_print_inert(out, shown.items);
    sunder_buffer_text(out, text[length] ? "...\"" : "\"");
    free(shown.items);
}

void sunder_column_print(sunder_buffer *out, const char *name, uint32_t column)
{
    if (*name)
        sunder_quote_cell(out, name);
    else
        sunder_buffer_format(out, "%u", column + 1);
}

static const char *name_of(const census *self, uint32_t column)
{
    return sunder_column_name(self->grid, self->roles, column);
}

static bool is_any(const census *self, uint32_t column)
{
    return *name_of(self, column) || self->filled[column] > 0;
}

static bool is_partly_filled(const census *self, uint32_t column)
{
    return self->filled[column] > 0 && self->filled[column] < self->rows;
}

/* Valid until the next call. */
static const char *list_columns(census *self, bool (*wanted)(const census *, uint32_t))
{
    self->scratch.count = 0;
    sunder_buffer_text(&self->scratch, "");
    for (uint32_t column = 0, listed = 0; column < self->grid->width; column++) {
        if (!wanted(self, column))
            continue;
        sunder_buffer_text(&self->scratch, listed ? ", " : "");
        if (listed++ == LISTED_COLUMNS) {
            sunder_buffer_text(&self->scratch, "...");
            break;
        }
        sunder_column_print(&self->scratch, name_of(self, column), column);
    }
    return self->scratch.items;
}

/* A name, in any letter case, goes before a number. */
static bool look_up(census *self, const char *option, const char *word, uint32_t *column)
{
    uint32_t matches = 0;
    for (uint32_t i = 0; i < self->grid->width; i++)
        if (*word && strcasecmp(name_of(self, i), word) == 0 && matches++ == 0)
            *column = i;
    if (matches > 0)
        return matches == 1 ||
               sunder_fail(self->error, "%s: %u columns are called \"%s\"; give a number instead",
                           option, matches, word);
    char *end = NULL;
    const unsigned long number = strtoul(word, &end, 10);
    *column = (uint32_t)number - 1;
    return (!*end && number >= 1 && number <= self->grid->width) ||
           sunder_fail(self->error, "%s: there is no column \"%s\", only %s", option, word,
                       list_columns(self, is_any));
}

static bool fail_without_examples(census *self, uint32_t column)
{
    self->scratch.count = 0;
    sunder_column_print(&self->scratch, name_of(self, column), column);
    return sunder_fail(self->error, "column %s is empty; fill in a few of its cells as examples%s",
                       self->scratch.items,
                       self->roles->has_header ? ", or give --no-header if its name is one" : "");
}

/* With nothing to fill in, the last column is learnt all the same. */
static bool take_last_column(census *self)
{
    for (uint32_t column = 0; column < self->grid->width; column++) {
        if (*name_of(self, column) && self->filled[column] == 0)
            return fail_without_examples(self, column);
        if (self->filled[column] > 0)
            self->roles->output = column;
    }
    return true;
}

/* Inputs have gaps too, but seldom in most rows, or more than the last column. */
static bool guess_output(census *self)
{
    uint32_t candidates = 0;
    uint32_t sparse = 0;
    uint32_t emptiest = 0;
    bool strictly_last = false;
    for (uint32_t column = 0; column < self->grid->width; column++) {
        if (!is_partly_filled(self, column) || (column >= self->width && candidates > 0))
            continue;
        sparse += 2 * self->filled[column] <= self->rows;
        strictly_last = candidates++ == 0 || self->filled[column] < self->filled[emptiest];
        if (strictly_last)
            emptiest = column;
    }
    if (candidates == 0)
        return take_last_column(self);
    self->roles->output = emptiest;
    return sparse == 1 || (sparse == 0 && strictly_last) ||
           sunder_fail(self->error,
                       "columns %s are each partly filled; name the one to fill in with --column",
                       list_columns(self, is_partly_filled));
}

static bool choose_output(census *self, const char *named)
{
    uint32_t *output = &self->roles->output;
    return (named ? look_up(self, "--column", named, output) : guess_output(self)) &&
           (self->filled[*output] > 0 || fail_without_examples(self, *output));
}

/* A delimiter that should have been in quotes shifts the cells after it. */
static bool check_widths(const census *self)
{
    const sunder_grid *grid = self->grid;
    const uint32_t width = SUNDER_MAX(self->width, self->roles->output + 1);
    for (size_t row = self->roles->body; row < grid->rows.count; row++)
        for (uint32_t column = width; column < grid->rows.items[row].count; column++)
            if (*sunder_grid_text(grid, row, column)) {
                sunder_fail(self->error,
                            "the row has %u cells, but the header on line %u has %u; put a cell "
                            "that holds the delimiter in quotes, or name the header with --header",
                            grid->rows.items[row].count,
                            grid->rows.items[self->roles->body - 1].line, self->width);
                self->error->line = (int)grid->rows.items[row].line;
                return false;
            }
    return true;
}

static bool add_input(census *self, uint32_t column)
{
    sunder_roles *roles = self->roles;
    if (column == roles->output)
        return sunder_fail(self->error, "--from names the column that is to be filled in");
    if (roles->input_count == SUNDER_MAX_INPUTS)
        return sunder_fail(self->error,
                           "a program reads at most %d columns; name those that matter with --from",
                           SUNDER_MAX_INPUTS);
    roles->inputs[roles->input_count++] = column;
    return true;
}

static bool take_inputs(census *self, const char *list)
{
    char *copy = sunder_copy_string(list);
    bool taken = true;
    for (char *rest = copy; taken && rest;) {
        const char *word = strsep(&rest, ",");
        uint32_t column = 0;
        taken =
            look_up(self, "--from", word + strspn(word, " "), &column) && add_input(self, column);
    }
    free(copy);
    return taken;
}

/* It has text both in a row to learn from and, if there is any, in a row to fill in. */
static bool is_of_use(const census *self, uint32_t column)
{
    const uint32_t output = self->roles->output;
    bool teaches = false;
    bool serves = self->filled[output] == self->rows;
    for (size_t row = self->roles->body; row < self->grid->rows.count && !(teaches && serves);
         row++)
        if (*sunder_grid_text(self->grid, row, column))
            *(*sunder_grid_text(self->grid, row, output) ? &teaches : &serves) = true;
    return teaches && serves;
}

static bool guess_inputs(census *self)
{
    for (uint32_t column = 0; column < self->grid->width; column++)
        if (column != self->roles->output && self->filled[column] > 0 && is_of_use(self, column) &&
            !add_input(self, column))
            return false;
    return self->roles->input_count > 0 ||
           sunder_fail(self->error, "a table needs a column to read and one to fill in, with a "
                                    "comma, a semicolon or a tab between them");
}

bool sunder_find_columns(const sunder_grid *grid, const sunder_table_options *options,
                         sunder_roles *roles, sunder_error *error)
{
    census self = {
        .grid = grid,
        .roles = roles,
        .rows = grid->rows.count - roles->body,
        .filled = SUNDER_NEW(size_t, grid->width),
        .width = roles->has_header ? grid->rows.items[roles->body - 1].count : grid->width,
        .error = error,
    };
    for (size_t row = roles->body; row < grid->rows.count; row++)
        for (uint32_t column = 0; column < grid->rows.items[row].count; column++)
            if (*sunder_grid_text(grid, row, column))
                self.filled[column]++;
    const bool found = choose_output(&self, options->column) && check_widths(&self) &&
                       (options->from ? take_inputs(&self, options->from) : guess_inputs(&self));
    free(self.filled);
    free(self.scratch.items);
    return found;
}
