#include "table/sheet.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/allowance.h"
#include "base/file.h"
#include "table/cell.h"
#include "table/delimiter.h"
#include "table/sample.h"

typedef struct builder {
    sunder_grid grid;
    sunder_roles roles;
    sunder_task *task;
    sunder_sheet *sheet;
} builder;

bool sunder_is_table_file(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot && (strcasecmp(dot, ".csv") == 0 || strcasecmp(dot, ".tsv") == 0);
}

static const char *keep(const builder *self, const char *text)
{
    return sunder_arena_string(&self->task->arena, text, strlen(text));
}

static sunder_table_column column_at(const builder *self, uint32_t index)
{
    return (sunder_table_column){keep(self, sunder_column_name(&self->grid, &self->roles, index)),
                                 index};
}

static void describe_layout(const builder *self)
{
    const sunder_roles *roles = &self->roles;
    sunder_sheet *sheet = self->sheet;
    sheet->delimiter = self->grid.delimiter;
    sheet->header_line = roles->has_header ? self->grid.rows.items[roles->body - 1].line : 0;
    sheet->output = column_at(self, roles->output);
    sheet->input_count = roles->input_count;
    for (uint32_t i = 0; i < roles->input_count; i++)
        sheet->inputs[i] = column_at(self, roles->inputs[i]);
}

static sunder_value read_cell(const builder *self, size_t row, uint32_t column)
{
    const char *text = sunder_grid_text(&self->grid, row, column);
    return (sunder_value){.string = sunder_cell_read(&self->task->arena, text)};
}

static const sunder_value *read_inputs(const builder *self, size_t row)
{
    const sunder_roles *roles = &self->roles;
    sunder_value *inputs = SUNDER_ARENA_NEW(&self->task->arena, sunder_value, roles->input_count);
    for (uint32_t i = 0; i < roles->input_count; i++)
        inputs[i] = read_cell(self, row, roles->inputs[i]);
    return inputs;
}

static bool has_input(const builder *self, size_t row)
{
    for (uint32_t i = 0; i < self->roles.input_count; i++)
        if (*sunder_grid_text(&self->grid, row, self->roles.inputs[i]))
            return true;
    return false;
}

/* Or the last cell of a row that is too short to have one. */
static const sunder_cell *output_cell(const builder *self, const sunder_row *row)
{
    return &self->grid.cells.items[row->first + SUNDER_MIN(self->roles.output, row->count - 1)];
}

static sunder_vacancy vacancy_at(const builder *self, size_t index)
{
    const sunder_row *row = &self->grid.rows.items[index];
    const sunder_cell *cell = output_cell(self, row);
    const uint32_t needed = self->roles.output + 1;
    const uint32_t shortfall = needed - SUNDER_MIN(row->count, needed);
    return (sunder_vacancy){
        .inputs = has_input(self, index) ? read_inputs(self, index) : NULL,
        .line = row->line,
        .start = shortfall ? cell->end : cell->start,
        .end = cell->end,
        .shortfall = shortfall,
    };
}

static bool has_needless_quotes(const builder *self, const sunder_row *row)
{
    const sunder_cell *cell = output_cell(self, row);
    const char *bytes = self->sheet->source + cell->start;
    return bytes[0] == '"' && strncmp(bytes + 1, cell->text, strlen(cell->text)) == 0 &&
           !sunder_cell_needs_quotes(cell->text, self->grid.delimiter);
}

static const sunder_type *type_of(const builder *self)
{
    const sunder_type *type = &sunder_string_type;
    for (uint32_t i = 0; i < self->roles.input_count; i++)
        type = sunder_function_type(&self->task->arena, &sunder_string_type, type);
    return type;
}

static void read_rows(const builder *self)
{
    sunder_arena *arena = &self->task->arena;
    sunder_sheet *sheet = self->sheet;
    const size_t rows = self->grid.rows.count;
    sunder_example *examples = SUNDER_ARENA_NEW(arena, sunder_example, rows);
    uint32_t *lines = SUNDER_ARENA_NEW(arena, uint32_t, rows);
    sunder_vacancy *vacancies = SUNDER_ARENA_NEW(arena, sunder_vacancy, rows);
    uint32_t count = 0;
    for (size_t i = self->roles.body; i < rows; i++) {
        if (!*sunder_grid_text(&self->grid, i, self->roles.output)) {
            vacancies[sheet->vacancy_count++] = vacancy_at(self, i);
            continue;
        }
        const sunder_row *row = &self->grid.rows.items[i];
        sheet->quoted = sheet->quoted || has_needless_quotes(self, row);
        lines[count] = row->line;
        examples[count++] =
            (sunder_example){read_inputs(self, i), read_cell(self, i, self->roles.output)};
    }
    sheet->example_lines = lines;
    sheet->vacancies = vacancies;
    const uint32_t open_count = sunder_sample_vacancies(sheet, examples, count, examples + count);
    self->task->examples = (sunder_examples){type_of(self), examples, count, open_count};
    self->task->tests.type = self->task->examples.type;
}

static bool build(builder *self, const sunder_table_options *options, sunder_error *error)
{
    if (!sunder_grid_parse(&self->grid, self->sheet->source, error))
        return false;
    if (self->grid.rows.count == 0)
        return sunder_fail(error, "there is no table in it");
    if (!sunder_find_header(&self->grid, options, &self->roles, error))
        return false;
    sunder_drop_repeated_headers(&self->grid, &self->roles);
    if (self->roles.body == self->grid.rows.count)
        return sunder_fail(error, "there are no rows below the header");
    if (!sunder_find_columns(&self->grid, options, &self->roles, error))
        return false;
    describe_layout(self);
    read_rows(self);
    return true;
}

static bool read_source(const builder *self, const char *path, sunder_error *error)
{
    static const sunder_tariff cells = {
        [','] = 16, [';'] = 16, ['\t'] = 16, ['\n'] = 96, ['\r'] = 96};
    sunder_buffer text = {0};
    const bool read =
        sunder_read_marked_text(path, SUNDER_MAX_TABLE_SIZE, &text, &self->sheet->marked, error) &&
        (sunder_can_afford(text.items, text.count, cells, error) || sunder_fail_in(error, path));
    if (read)
        self->sheet->source = keep(self, text.items);
    free(text.items);
    return read;
}

sunder_task *sunder_table_task_read(const char *path, const char *name,
                                    const sunder_table_options *options, sunder_error *error)
{
    builder self = {.task = SUNDER_NEW(sunder_task, 1)};
    self.task->sheet = self.sheet = SUNDER_ARENA_NEW(&self.task->arena, sunder_sheet, 1);
    *self.sheet = (sunder_sheet){.path = keep(&self, path)};
    const bool built = read_source(&self, path, error) &&
                       (build(&self, options, error) || sunder_fail_in(error, path));
    sunder_grid_release(&self.grid);
    if (!built) {
        sunder_task_free(self.task);
        return NULL;
    }
    sunder_task_identify(self.task);
    self.task->name = keep(&self, name);
    return self.task;
}
