#include "cli/tables.h"

#include <stdio.h>
#include <stdlib.h>

#include "cli/output.h"
#include "table/summary.h"
#include "task/report.h"

static bool is_filled(const sunder_table_outcome *outcome)
{
    return outcome->filling.version_count > 0;
}

/* The chosen program takes the lead; if it was only a rival, the last solution makes room. */
static void promote_chosen(sunder_table_outcome *outcome)
{
    sunder_result *result = &outcome->result;
    sunder_answer *answers =
        SUNDER_ARENA_NEW(&outcome->filling.arena, sunder_answer, result->solution_count);
    answers[0] = outcome->filling.versions[0].answer;
    for (uint32_t from = 0, to = 1; to < result->solution_count; from++)
        if (result->solutions[from].program != answers[0].program)
            answers[to++] = result->solutions[from];
    result->solutions = answers;
}

sunder_table_outcome sunder_table_conclude(const sunder_task *task, const sunder_result *result)
{
    sunder_table_outcome outcome = {.task = task, .result = *result};
    if (result->status == SUNDER_SOLVED) {
        outcome.filling = sunder_fill(task, result);
        promote_chosen(&outcome);
    } else {
        sunder_table_explain(&outcome.message, task, result);
        if (outcome.message.count > 0)
            outcome.result.message = outcome.message.items;
    }
    return outcome;
}

void sunder_table_outcome_release(sunder_table_outcome *outcome)
{
    sunder_arena_release(&outcome->filling.arena);
    free(outcome->message.items);
    free(outcome->place.items);
}

bool sunder_table_deliver(sunder_table_outcome *outcome, const sunder_destination *destination,
                          sunder_error *error)
{
    if (!is_filled(outcome) || destination->kind == SUNDER_TO_NOWHERE)
        return true;
    sunder_buffer table = {0};
    sunder_filling_write(&table, &outcome->filling);
    bool delivered = false;
    if (destination->kind == SUNDER_TO_STANDARD_OUTPUT) {
        const int failure = sunder_write(&table);
        delivered = !failure || sunder_fail_to_print(error, failure);
    } else {
        delivered = sunder_destination_save(destination, outcome->task->sheet->path, &table,
                                            &outcome->place, error);
    }
    free(table.items);
    return delivered;
}

void sunder_table_outcome_record(const sunder_table_outcome *outcome, cJSON *record)
{
    cJSON *table =
        sunder_table_record(outcome->task->sheet, is_filled(outcome) ? &outcome->filling : NULL);
    if (outcome->place.count > 0)
        cJSON_AddStringToObject(table, "file", outcome->place.items);
    cJSON_AddItemToObject(record, "table", table);
}

static void print_delivery(sunder_buffer *out, const sunder_table_outcome *outcome,
                           const sunder_destination *destination)
{
    const uint32_t vacancies = outcome->task->sheet->vacancy_count;
    const bool kept = destination->kind != SUNDER_TO_NOWHERE;
    sunder_buffer_format(out, "  %s %u of %u empty cells", kept ? "filled" : "can fill",
                         vacancies - outcome->filling.versions[0].gaps, vacancies);
    if (outcome->place.count > 0) {
        sunder_buffer_text(out, ", in ");
        sunder_print_inert(out, outcome->place.items);
    }
    sunder_buffer_text(out, kept ? "\n" : "; --filled writes the table\n");
}

static void print_report(sunder_buffer *out, const sunder_table_outcome *outcome,
                         const sunder_destination *destination)
{
    sunder_print_result(out, outcome->task, &outcome->result);
    sunder_sheet_print(out, outcome->task->sheet);
    if (is_filled(outcome))
        print_delivery(out, outcome, destination);
}

void sunder_table_outcome_print(sunder_buffer *out, const sunder_table_outcome *outcome,
                                const sunder_destination *destination)
{
    if (destination->kind != SUNDER_TO_STANDARD_OUTPUT)
        print_report(out, outcome, destination);
}

void sunder_table_outcome_tell(const sunder_table_outcome *outcome,
                               const sunder_destination *destination, const sunder_options *options)
{
    sunder_buffer text = {0};
    if (destination->kind == SUNDER_TO_STANDARD_OUTPUT && !(options->quiet && is_filled(outcome)))
        print_report(&text, outcome, destination);
    if (is_filled(outcome)) {
        sunder_buffer prefix = {0};
        sunder_buffer_text(&prefix, "sunder: ");
        sunder_print_inert(&prefix, outcome->task->sheet->path);
        sunder_filling_print_doubts(&text, &outcome->filling, prefix.items);
        free(prefix.items);
    }
    if (text.count > 0)
        fputs(text.items, stderr);
    free(text.items);
}
