#include "table/fill.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "lang/interpret.h"
#include "table/cell.h"

typedef struct filler {
    sunder_filling filling;
    const sunder_dsl *language;
    sunder_arena values;
    sunder_buffer text;
} filler;

/* NULL for a gap. Shares the first version's text where it is the same, as it mostly is. */
static const char *make_cell(filler *self, const sunder_term *program, uint32_t vacancy)
{
    sunder_filling *filling = &self->filling;
    const sunder_value *inputs = filling->sheet->vacancies[vacancy].inputs;
    sunder_arena_reset(&self->values);
    sunder_machine machine = {.arena = &self->values, .steps = SUNDER_STEP_LIMIT};
    sunder_value output;
    if (!inputs || !sunder_evaluate(&machine, program, inputs, &output))
        return NULL;
    self->text.count = 0;
    sunder_string_encode(&self->text, *output.string);
    if (!self->text.items[strspn(self->text.items, " ")])
        return NULL;
    const char *first = filling->version_count ? filling->versions[0].cells[vacancy] : NULL;
    return first && strcmp(first, self->text.items) == 0
               ? first
               : sunder_arena_string(&filling->arena, self->text.items, self->text.count);
}

static void add_version(filler *self, const sunder_answer *answer)
{
    sunder_filling *filling = &self->filling;
    const uint32_t count = filling->sheet->vacancy_count;
    sunder_error never; /* what is printed parses back */
    const sunder_term *program =
        sunder_dsl_program(self->language, answer->program, &filling->arena, &never);
    sunder_version version = {*answer, SUNDER_ARENA_NEW(&filling->arena, const char *, count), 0};
    for (uint32_t i = 0; i < count; i++) {
        version.cells[i] = make_cell(self, program, i);
        version.gaps += !version.cells[i];
    }
    filling->versions[filling->version_count++] = version;
}

static void add_close_versions(filler *self, const sunder_answer *answers, uint32_t count)
{
    const sunder_filling *filling = &self->filling;
    const sunder_cost bound = filling->versions[0].answer.cost + SUNDER_CLOSE_BITS * SUNDER_BIT;
    for (uint32_t i = 0; i < count && filling->version_count <= SUNDER_MAX_RIVALS; i++)
        if (answers[i].cost <= bound)
            add_version(self, &answers[i]);
}

/* The search has seen only a sample of the rows. */
static void put_best_first(sunder_filling *filling)
{
    sunder_version *versions = filling->versions;
    uint32_t best = 0;
    for (uint32_t i = 1; i < filling->version_count; i++)
        if (versions[i].gaps < versions[best].gaps)
            best = i;
    const sunder_version chosen = versions[best];
    memmove(versions + 1, versions, best * sizeof *versions);
    versions[0] = chosen;
}

sunder_filling sunder_fill(const sunder_task *task, const sunder_result *result)
{
    filler self = {.filling.sheet = task->sheet, .language = result->language};
    add_version(&self, &result->solutions[0]);
    add_close_versions(&self, result->solutions + 1, result->solution_count - 1);
    add_close_versions(&self, result->rivals, result->rival_count);
    put_best_first(&self.filling);
    sunder_arena_release(&self.values);
    free(self.text.items);
    return self.filling;
}

bool sunder_filling_disputes(const sunder_filling *filling, uint32_t rival, uint32_t vacancy)
{
    const sunder_version *chosen = &filling->versions[0];
    const sunder_version *other = &filling->versions[rival];
    if (!chosen->cells[vacancy])
        return false;
    return other->cells[vacancy] ? strcmp(other->cells[vacancy], chosen->cells[vacancy]) != 0
                                 : other->answer.cost < chosen->answer.cost;
}

void sunder_filling_write(sunder_buffer *out, const sunder_filling *filling)
{
    const sunder_sheet *sheet = filling->sheet;
    sunder_buffer_text(out, sheet->marked ? SUNDER_BYTE_ORDER_MARK : "");
    size_t copied = 0;
    for (uint32_t i = 0; i < sheet->vacancy_count; i++) {
        const sunder_vacancy *vacancy = &sheet->vacancies[i];
        const char *cell = filling->versions[0].cells[i];
        if (!cell)
            continue;
        sunder_buffer_add(out, sheet->source + copied, vacancy->start - copied);
        for (uint32_t j = 0; j < vacancy->shortfall; j++)
            sunder_buffer_add(out, &sheet->delimiter, 1);
        sunder_cell_write(out, cell, sheet->delimiter, sheet->quoted);
        copied = vacancy->end;
    }
    sunder_buffer_text(out, sheet->source + copied);
}
