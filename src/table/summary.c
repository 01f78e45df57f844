#include "table/summary.h"

#include <stdlib.h>

#include "task/record.h"

enum {
    PRINTED_LINES = 10
};

typedef SUNDER_VECTOR(uint32_t) line_list;

/* The line lists are the caller's to free. */
static line_list lines_of_gaps(const sunder_filling *filling)
{
    line_list lines = {0};
    for (uint32_t i = 0; i < filling->sheet->vacancy_count; i++)
        if (!filling->versions[0].cells[i])
            SUNDER_PUSH(&lines, filling->sheet->vacancies[i].line);
    return lines;
}

/* Each line is named once, with the best rival that disputes it. */
static bool is_first_to_dispute(const sunder_filling *filling, uint32_t rival, uint32_t vacancy)
{
    uint32_t first = 1;
    while (first <= rival && !sunder_filling_disputes(filling, first, vacancy))
        first++;
    return first == rival;
}

/* `first` gets the first of those vacancies. */
static line_list lines_in_dispute(const sunder_filling *filling, uint32_t rival, uint32_t *first)
{
    line_list lines = {0};
    for (uint32_t i = 0; i < filling->sheet->vacancy_count; i++) {
        if (!is_first_to_dispute(filling, rival, i))
            continue;
        if (lines.count == 0)
            *first = i;
        SUNDER_PUSH(&lines, filling->sheet->vacancies[i].line);
    }
    return lines;
}

static line_list lines_missed(const sunder_task *task, const sunder_result *result)
{
    sunder_arena arena = {0};
    sunder_error never;
    const sunder_term *program =
        sunder_dsl_program(result->language, result->partial->program, &arena, &never);
    line_list lines = {0};
    for (uint32_t i = 0; i < task->examples.count; i++) {
        const sunder_examples one = {task->examples.type, &task->examples.items[i], 1, 0};
        if (!sunder_examples_score(&one, program))
            SUNDER_PUSH(&lines, task->sheet->example_lines[i]);
    }
    sunder_arena_release(&arena);
    return lines;
}

static void print_lines(sunder_buffer *out, line_list lines)
{
    sunder_buffer_text(out, lines.count == 1 ? "line" : "lines");
    for (size_t i = 0; i < SUNDER_MIN(lines.count, PRINTED_LINES); i++)
        sunder_buffer_format(out, "%s %u", i ? "," : "", lines.items[i]);
    if (lines.count > PRINTED_LINES)
        sunder_buffer_format(out, " and %zu more", lines.count - PRINTED_LINES);
}

void sunder_table_explain(sunder_buffer *out, const sunder_task *task, const sunder_result *result)
{
    uint32_t first = 0;
    uint32_t second = 0;
    if (result->status == SUNDER_CONTRADICTORY &&
        sunder_examples_contradict(&task->examples, &first, &second)) {
        sunder_buffer_format(out, "lines %u and %u have the same inputs but different outputs",
                             task->sheet->example_lines[first], task->sheet->example_lines[second]);
    } else if (result->partial && 2 * result->partial->examples_passed > task->examples.count) {
        if (result->message)
            sunder_buffer_format(out, "%s; ", result->message);
        sunder_buffer_text(out, "the best program fits all but ");
        const line_list lines = lines_missed(task, result);
        print_lines(out, lines);
        free(lines.items);
    }
}

void sunder_sheet_print(sunder_buffer *out, const sunder_sheet *sheet)
{
    sunder_buffer_text(out, "  column ");
    sunder_column_print(out, sheet->output.name, sheet->output.index);
    for (uint32_t i = 0; i < sheet->input_count; i++) {
        sunder_buffer_format(out, "%s var%u = column ", i ? "," : " from", i);
        sunder_column_print(out, sheet->inputs[i].name, sheet->inputs[i].index);
    }
    if (sheet->header_line)
        sunder_buffer_format(out, "; the header is line %u\n", sheet->header_line);
    else
        sunder_buffer_text(out, "; no header\n");
}

static void print_dispute(sunder_buffer *out, const sunder_filling *filling, uint32_t rival,
                          const char *source)
{
    uint32_t first = 0;
    const line_list lines = lines_in_dispute(filling, rival, &first);
    if (lines.count == 0)
        return;
    const sunder_version *other = &filling->versions[rival];
    sunder_buffer_format(out, "%s: check ", source);
    print_lines(out, lines);
    sunder_buffer_format(out, ", where a close rival disagrees: line %u has ", lines.items[0]);
    sunder_quote_cell(out, filling->versions[0].cells[first]);
    sunder_buffer_text(out, ", but would ");
    sunder_buffer_text(out, other->cells[first] ? "have " : "be empty");
    if (other->cells[first])
        sunder_quote_cell(out, other->cells[first]);
    sunder_buffer_format(out, " by\n  %s  ; %.1f bits\n", other->answer.program,
                         sunder_cost_bits(other->answer.cost));
    free(lines.items);
}

void sunder_filling_print_doubts(sunder_buffer *out, const sunder_filling *filling,
                                 const char *source)
{
    const sunder_sheet *sheet = filling->sheet;
    if (sheet->header_line && !*sheet->output.name)
        sunder_buffer_format(
            out, "%s: line %u is taken as the header; if it is data, give --no-header\n", source,
            sheet->header_line);
    const line_list gaps = lines_of_gaps(filling);
    if (gaps.count > 0) {
        sunder_buffer_format(out, "%s: ", source);
        print_lines(out, gaps);
        sunder_buffer_text(out, " left empty: the program is undefined there, or gives no text\n");
    }
    free(gaps.items);
    for (uint32_t rival = 1; rival < filling->version_count; rival++)
        print_dispute(out, filling, rival, source);
}

static cJSON *column_item(sunder_table_column column)
{
    cJSON *item = cJSON_CreateObject();
    sunder_record_add_integer(item, "number", column.index + 1);
    if (*column.name)
        cJSON_AddStringToObject(item, "name", column.name);
    return item;
}

static void add_lines(cJSON *object, const char *count_key, const char *key, line_list lines)
{
    sunder_record_add_integer(object, count_key, lines.count);
    cJSON *array = cJSON_AddArrayToObject(object, key);
    for (size_t i = 0; i < SUNDER_MIN(lines.count, SUNDER_RECORDED_LINES); i++)
        cJSON_AddItemToArray(array, cJSON_CreateNumber(lines.items[i]));
}

static void add_filling(cJSON *table, const sunder_filling *filling)
{
    const line_list gaps = lines_of_gaps(filling);
    sunder_record_add_integer(table, "filled", filling->sheet->vacancy_count - gaps.count);
    add_lines(table, "left_empty", "empty_lines", gaps);
    free(gaps.items);
    cJSON *rivals = cJSON_AddArrayToObject(table, "rivals");
    for (uint32_t i = 1; i < filling->version_count; i++) {
        uint32_t first = 0;
        const line_list lines = lines_in_dispute(filling, i, &first);
        if (lines.count == 0)
            continue;
        const sunder_answer *answer = &filling->versions[i].answer;
        cJSON *rival = cJSON_CreateObject();
        cJSON_AddStringToObject(rival, "program", answer->program);
        cJSON_AddNumberToObject(rival, "cost", sunder_cost_bits(answer->cost));
        add_lines(rival, "disagreements", "lines", lines);
        cJSON_AddItemToArray(rivals, rival);
        free(lines.items);
    }
}

cJSON *sunder_table_record(const sunder_sheet *sheet, const sunder_filling *filling)
{
    cJSON *table = cJSON_CreateObject();
    cJSON_AddItemToObject(table, "column", column_item(sheet->output));
    cJSON *inputs = cJSON_AddArrayToObject(table, "from");
    for (uint32_t i = 0; i < sheet->input_count; i++)
        cJSON_AddItemToArray(inputs, column_item(sheet->inputs[i]));
    if (sheet->header_line)
        sunder_record_add_integer(table, "header_line", sheet->header_line);
    if (filling)
        add_filling(table, filling);
    return table;
}
