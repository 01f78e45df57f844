/* The cells of a CSV text and where each stands, so that one can be replaced and all else kept. */
#pragma once

#include "base/arena.h"
#include "base/buffer.h"

#define SUNDER_MAX_TABLE_SIZE (256 << 20)
#define SUNDER_MAX_ROWS (1 << 20)
#define SUNDER_MAX_COLUMNS (1 << 14)
#define SUNDER_MAX_CELLS 20000000

typedef struct sunder_cell {
    const char *text; /* without its quotes, no-break spaces and the spaces around it */
    uint32_t start;   /* of all its bytes in the source */
    uint32_t end;
} sunder_cell;

typedef struct sunder_row {
    uint32_t line;   /* on which it starts, from 1 */
    uint32_t first;  /* among the grid's cells */
    uint32_t count;  /* of its cells, at least 1 */
    uint32_t filled; /* of those, how many have text; at least 1 */
} sunder_row;

typedef struct sunder_grid {
    char delimiter;
    uint32_t width;                 /* up to the last column that has any text */
    SUNDER_VECTOR(sunder_row) rows; /* without the blank ones */
    SUNDER_VECTOR(sunder_cell) cells;
    sunder_arena texts;
} sunder_grid;

/* Reads `source` from byte `start`, which is on its first line, up to its end or to `most` rows.
 * The grid starts as all zeros but for its delimiter, and must be released even after a failure. */
bool sunder_grid_read(sunder_grid *grid, const char *source, size_t start, size_t most,
                      sunder_error *error);
void sunder_grid_release(sunder_grid *grid);

/* Empty beyond the end of a short row. */
static inline const char *sunder_grid_text(const sunder_grid *grid, size_t row, uint32_t column)
{
    const sunder_row *cells = &grid->rows.items[row];
    return column < cells->count ? grid->cells.items[cells->first + column].text : "";
}
