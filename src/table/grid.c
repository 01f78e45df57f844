#include "table/grid.h"

#include <csv.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/names.h"

/* libcsv tells no places, so it is fed up to one possible end of a cell at a time. */
typedef struct scanner {
    sunder_grid *grid;
    struct csv_parser parser;
    const char *source;
    size_t cell_start;
    uint32_t cell_line;
    size_t stop; /* of what has been fed */
    uint32_t line;
    bool quoted; /* a cell began with a quote and has not ended */
    sunder_row row;
} scanner;

static int is_space(unsigned char character)
{
    return character == ' ';
}

/* Text from web pages has no-break spaces, which nobody can tell from others. Returns the size. */
static size_t plain_spaces(char *text, size_t size)
{
    size_t kept = 0;
    for (size_t i = 0; i < size; i++) {
        const bool no_break = text[i] == '\xc2' && i + 1 < size && text[i + 1] == '\xa0';
        text[kept++] = (char)(no_break ? ' ' : text[i]);
        i += no_break;
    }
    return kept;
}

/* Quoted cells are trimmed too: whether a spreadsheet quotes one depends on the delimiter. */
static void on_cell(void *bytes, size_t size, void *context)
{
    scanner *self = context;
    sunder_grid *grid = self->grid;
    const char *text = bytes;
    size = plain_spaces(bytes, size);
    for (; size > 0 && *text == ' '; size--)
        text++;
    while (size > 0 && text[size - 1] == ' ')
        size--;
    if (self->row.count++ == 0)
        self->row.line = self->cell_line;
    if (size > 0) {
        self->row.filled++;
        grid->width = SUNDER_MAX(grid->width, self->row.count);
    }
    SUNDER_PUSH(&grid->cells,
                (sunder_cell){size ? sunder_arena_string(&grid->texts, text, size) : "",
                              (uint32_t)self->cell_start, (uint32_t)self->stop});
    self->quoted = false;
}

static void on_row(int terminator, void *context)
{
    (void)terminator;
    scanner *self = context;
    if (self->row.filled > 0)
        SUNDER_PUSH(&self->grid->rows, self->row);
    else
        self->grid->cells.count = self->row.first;
    self->row = (sunder_row){.first = (uint32_t)self->grid->cells.count};
}

/* The quote in `5" nail` is text, but lax reading of a broken quoted cell would swallow rows. */
static void begin_cell(scanner *self, size_t start)
{
    self->cell_start = start;
    self->cell_line = self->line;
    self->quoted = self->source[start + strspn(self->source + start, " ")] == '"';
    csv_set_opts(&self->parser, self->quoted ? CSV_STRICT | CSV_STRICT_FINI : 0);
}

static bool fail_at_cell(const scanner *self, sunder_error *error, const char *cause)
{
    sunder_fail(error, "cell %u %s", self->row.count + 1, cause);
    error->line = (int)self->cell_line;
    return false;
}

/* Joining files leaves these, and nobody can see them. */
static bool check_start(const scanner *self, sunder_error *error)
{
    const char *text = self->source + self->cell_start;
    if (sunder_starts_with(text, SUNDER_BYTE_ORDER_MARK))
        return fail_at_cell(self, error,
                            "starts with a byte-order mark, as where files are joined; remove it");
    return *text != '\x1a' ||
           fail_at_cell(self, error, "starts with Ctrl-Z, an old mark of a file's end; remove it");
}

static bool check_limits(const scanner *self, sunder_error *error)
{
    if (self->grid->rows.count <= SUNDER_MAX_ROWS && self->row.count <= SUNDER_MAX_COLUMNS &&
        self->grid->cells.count <= SUNDER_MAX_CELLS)
        return true;
    sunder_fail(error, "a table may have at most %d rows, %d columns and %d cells", SUNDER_MAX_ROWS,
                SUNDER_MAX_COLUMNS, SUNDER_MAX_CELLS);
    error->line = (int)self->cell_line;
    return false;
}

static bool scan(scanner *self, size_t next, size_t most, sunder_error *error)
{
    const char stops[] = {self->grid->delimiter, '\r', '\n', '\0'};
    for (bool more = true; more && self->grid->rows.count < most; next = self->stop + 1) {
        if (!self->quoted)
            begin_cell(self, next);
        if (!check_start(self, error))
            return false;
        self->stop = next + strcspn(self->source + next, stops);
        const char *stop = self->source + self->stop;
        more = *stop != '\0';
        const size_t size = self->stop - next + more;
        if (csv_parse(&self->parser, self->source + next, size, on_cell, on_row, self) < size)
            return fail_at_cell(self, error,
                                "goes on after its closing quote; close it before the delimiter, "
                                "and write a quote inside it twice");
        if (!more && csv_fini(&self->parser, on_cell, on_row, self) != 0)
            return fail_at_cell(self, error, "opens a quote that is never closed");
        if (!check_limits(self, error))
            return false;
        self->line += *stop == '\n' || (*stop == '\r' && stop[1] != '\n');
    }
    return true;
}

bool sunder_grid_read(sunder_grid *grid, const char *source, size_t start, size_t most,
                      sunder_error *error)
{
    scanner self = {.grid = grid, .source = source, .line = 1};
    csv_init(&self.parser, 0);
    csv_set_delim(&self.parser, (unsigned char)grid->delimiter);
    csv_set_space_func(&self.parser, is_space);
    csv_set_blk_size(&self.parser, 1 << 16);
    const bool read = scan(&self, start, most, error);
    csv_free(&self.parser);
    return read;
}

void sunder_grid_release(sunder_grid *grid)
{
    free(grid->rows.items);
    free(grid->cells.items);
    sunder_arena_release(&grid->texts);
}
