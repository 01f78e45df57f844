/* A header that is taken for data is an example that nothing fits, while data that is taken for a
 * header is only one example fewer. So in doubt there is a header. */
#include <string.h>

#include "table/cell.h"
#include "table/pattern.h"
#include "table/roles.h"

enum {
    TOP_ROWS = 20,      /* the header is among these */
    COMPARED_ROWS = 200 /* below a row, to see whether it is like them */
};

static uint64_t pattern_of(const char *text)
{
    sunder_arena arena = {0};
    const uint64_t pattern = sunder_pattern_of(*sunder_cell_read(&arena, text), 0);
    sunder_arena_release(&arena);
    return pattern;
}

/* Whether another cell of the column has its pattern, or none has anything to compare with. */
static bool blends_in(const sunder_grid *grid, size_t row, uint32_t column)
{
    const uint64_t pattern = pattern_of(sunder_grid_text(grid, row, column));
    bool alone = true;
    for (size_t other = row + 1; other < SUNDER_MIN(grid->rows.count, row + COMPARED_ROWS);
         other++) {
        const char *text = sunder_grid_text(grid, other, column);
        if (*text && pattern_of(text) == pattern)
            return true;
        alone = alone && !*text;
    }
    return alone && column > 0;
}

static bool resembles_data(const sunder_grid *grid, size_t row)
{
    for (uint32_t column = 0; column < grid->rows.items[row].count; column++)
        if (*sunder_grid_text(grid, row, column) && !blends_in(grid, row, column))
            return false;
    return true;
}

static bool could_be_a_name(const char *text)
{
    const size_t digits = strspn(text + strspn(text, "(+-$"), "0123456789");
    return digits == 0 && !strchr(text, '@') && !strstr(text, "://") && !strstr(text, ", ");
}

static bool could_be_names(const sunder_grid *grid, size_t row)
{
    for (uint32_t column = 0; column < grid->rows.items[row].count; column++)
        if (!could_be_a_name(sunder_grid_text(grid, row, column)))
            return false;
    return true;
}

/* The most cells with text that one of the next few rows has. */
static uint32_t fullest_below(const sunder_grid *grid, size_t row)
{
    uint32_t most = 0;
    for (size_t other = row + 1; other < SUNDER_MIN(grid->rows.count, row + TOP_ROWS); other++)
        most = SUNDER_MAX(most, grid->rows.items[other].filled);
    return most;
}

/* As opposed to a title, or the details of an export. */
static bool heads_the_table(const sunder_grid *grid, size_t row)
{
    const sunder_row *here = &grid->rows.items[row];
    const uint32_t wanted = SUNDER_MAX(fullest_below(grid, row), 2);
    if (here->filled >= wanted && could_be_names(grid, row))
        return true;
    /* A column that was just added may have no name yet. */
    return here->filled + 1 >= wanted && row + 1 < grid->rows.count &&
           here[1].line == here->line + 1 &&
           (resembles_data(grid, row + 1) || !could_be_names(grid, row + 1)) &&
           (could_be_names(grid, row) || here->filled >= wanted);
}

static void guess_header(const sunder_grid *grid, sunder_roles *roles)
{
    for (size_t row = 0; row < SUNDER_MIN(grid->rows.count, TOP_ROWS); row++) {
        if (!could_be_names(grid, row) && resembles_data(grid, row)) {
            /* With rows above it, one of them may be data or a header after all. */
            *roles = (sunder_roles){.has_header = row > 0, .body = row > 0};
            return;
        }
        if (heads_the_table(grid, row)) {
            *roles = (sunder_roles){.has_header = true, .body = row + 1};
            return;
        }
    }
    *roles = (sunder_roles){.has_header = true, .body = 1};
}

static bool are_alike(const sunder_grid *grid, size_t row, size_t other)
{
    for (uint32_t column = 0; column < grid->rows.items[row].count; column++)
        if (strcmp(sunder_grid_text(grid, row, column), sunder_grid_text(grid, other, column)) != 0)
            return false;
    return grid->rows.items[row].filled == grid->rows.items[other].filled;
}

void sunder_drop_repeated_headers(sunder_grid *grid, const sunder_roles *roles)
{
    size_t kept = roles->body;
    for (size_t row = roles->body; row < grid->rows.count; row++)
        if (!roles->has_header || !are_alike(grid, row, roles->body - 1))
            grid->rows.items[kept++] = grid->rows.items[row];
    grid->rows.count = kept;
}

bool sunder_find_header(const sunder_grid *grid, const sunder_table_options *options,
                        sunder_roles *roles, sunder_error *error)
{
    *roles = (sunder_roles){0};
    if (options->no_header)
        return true;
    if (!options->header) {
        guess_header(grid, roles);
        return true;
    }
    for (size_t row = 0; row < grid->rows.count; row++)
        if (grid->rows.items[row].line == options->header)
            *roles = (sunder_roles){.has_header = true, .body = row + 1};
    return roles->has_header ||
           sunder_fail(error, "--header: no row with text starts on line %u", options->header);
}
