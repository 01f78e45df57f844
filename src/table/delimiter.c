#include "table/delimiter.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

enum {
    TRIAL_ROWS = 100
};

static size_t count_rows_of(const sunder_grid *grid, uint32_t cells)
{
    size_t count = 0;
    for (size_t i = 0; i < grid->rows.count; i++)
        count += grid->rows.items[i].count == cells;
    return count;
}

/* How many rows are cut into the same number of cells. Agreeing with the first row, which is
 * usually the header, counts for more than any number of others. */
static size_t evenness(const char *source, char delimiter)
{
    sunder_grid grid = {.delimiter = delimiter};
    sunder_error ignored; /* the rows before a fault still tell */
    sunder_grid_read(&grid, source, 0, TRIAL_ROWS, &ignored);
    size_t best = 0;
    for (size_t i = 0; i < grid.rows.count; i++) {
        const uint32_t cells = grid.rows.items[i].count;
        const size_t alike = cells > 1 ? count_rows_of(&grid, cells) : 0;
        const bool leading = i == 0 && alike > 1 && cells >= grid.width;
        best = SUNDER_MAX(best, alike + (leading ? TRIAL_ROWS : 0));
    }
    sunder_grid_release(&grid);
    return best;
}

static char guess_delimiter(const char *source)
{
    char best = ',';
    size_t best_evenness = 0;
    /* A tie goes to the one that is least likely to be text. */
    for (const char *candidate = "\t;,"; *candidate; candidate++) {
        const size_t found = evenness(source, *candidate);
        if (found > best_evenness) {
            best = *candidate;
            best_evenness = found;
        }
    }
    return best;
}

/* Excel's `sep=;`, with or without quotes. Returns 0 if there is none. */
static char declared_delimiter(const char *source)
{
    static const char key[] = "sep=";
    source += *source == '"';
    if (strncasecmp(source, key, strlen(key)) != 0)
        return 0;
    const unsigned char named = (unsigned char)source[strlen(key)];
    return (char)(named == '\t' || (ispunct(named) && named != '"') ? named : 0);
}

bool sunder_grid_parse(sunder_grid *grid, const char *source, sunder_error *error)
{
    const char declared = declared_delimiter(source);
    *grid = (sunder_grid){.delimiter = (char)(declared ? declared : guess_delimiter(source))};
    const size_t start = declared ? strcspn(source, "\r\n") : 0;
    return sunder_grid_read(grid, source, start, SIZE_MAX, error);
}
