/* A CSV file. The cells to fill in must lie within it, in order. */
#include "harness.h"
#include "table/sheet.h"

static void check_sheet(const sunder_sheet *sheet)
{
    size_t reached = 0;
    for (uint32_t i = 0; i < sheet->vacancy_count; i++) {
        assert(reached <= sheet->vacancies[i].start);
        reached = sheet->vacancies[i].end;
        assert(sheet->vacancies[i].start <= reached);
    }
    assert(reached <= strlen(sheet->source));
}

void fuzz(const char *text, size_t size)
{
    sunder_error error = {0};
    sunder_task *task =
        sunder_table_task_read(file_of(text, size), "table", &(sunder_table_options){0}, &error);
    if (explained(task, &error)) {
        check_task(task);
        check_sheet(task->sheet);
    }
    sunder_task_free(task);
}
