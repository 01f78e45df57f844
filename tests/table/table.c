#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/random.h"
#include "table/cell.h"
#include "table/fill.h"
#include "table/sample.h"
#include "testing.h"

enum {
    ROWS = 6,
    COLUMNS = 3
};

static void random_text(sunder_random *random, char *text)
{
    static const char alphabet[] = "ab ,;\t\"\r\n";
    size_t length = 0;
    text[length++] = 'x';
    for (uint64_t more = sunder_random_below(random, 5); more > 0; more--)
        text[length++] = alphabet[sunder_random_below(random, sizeof alphabet - 1)];
    text[length++] = 'y';
    text[length] = '\0';
}

TEST(written_cells_are_read_back_in_place)
{
    static const char *const line_ends[] = {"\n", "\r\n", "\r", "\n\n"};
    sunder_random random = sunder_random_stream(1, 0);
    for (int trial = 0; trial < 300; trial++) {
        sunder_grid grid = {.delimiter = ",;\t"[trial % 3]};
        char texts[ROWS * COLUMNS][8];
        sunder_cell expected[ROWS * COLUMNS];
        sunder_buffer source = {0};
        for (int i = 0; i < ROWS * COLUMNS; i++) {
            if (i % COLUMNS)
                sunder_buffer_add(&source, &grid.delimiter, 1);
            else if (i > 0)
                sunder_buffer_text(&source, line_ends[sunder_random_below(&random, 4)]);
            random_text(&random, texts[i]);
            expected[i].start = (uint32_t)source.count;
            sunder_cell_write(&source, texts[i], grid.delimiter, sunder_random_below(&random, 2));
            expected[i].end = (uint32_t)source.count;
        }
        sunder_error error;
        assert_true(sunder_grid_read(&grid, source.items, 0, SIZE_MAX, &error));
        assert_int_equal(grid.rows.count, ROWS);
        assert_int_equal(grid.cells.count, ROWS * COLUMNS);
        for (int i = 0; i < ROWS * COLUMNS; i++) {
            assert_string_equal(grid.cells.items[i].text, texts[i]);
            assert_int_equal(grid.cells.items[i].start, expected[i].start);
            assert_int_equal(grid.cells.items[i].end, expected[i].end);
        }
        sunder_grid_release(&grid);
        free(source.items);
    }
}

static sunder_task *task_of(const char *text)
{
    char path[] = "/tmp/sunder-table-XXXXXX";
    const int file = mkstemp(path);
    assert_int_equal(write(file, text, strlen(text)), strlen(text));
    close(file);
    sunder_error error;
    sunder_task *task = sunder_table_task_read(path, "table", &(sunder_table_options){0}, &error);
    unlink(path);
    assert_non_null(task);
    return task;
}

static void assert_open_input(const sunder_task *task, uint32_t index, const wchar_t *expected)
{
    const sunder_string *input = task->examples.items[task->examples.count + index].inputs->string;
    assert_int_equal(input->length, wcslen(expected));
    assert_true(sunder_string_has_at(*input, (sunder_string){input->length, expected}, 0));
}

TEST(the_sample_starts_with_the_typical_and_the_unusual)
{
    sunder_buffer text = {0};
    sunder_buffer_text(&text, "code,out\nab-1,1\nX,x\nY,\nc d,\ne f,\n");
    for (int i = 0; i < 1000; i++)
        sunder_buffer_format(&text, "ab-%d,\n", i);
    sunder_buffer_text(&text, "n/a,\n");
    sunder_task *task = task_of(text.items);
    assert_int_equal(task->examples.open_count, SUNDER_SAMPLE_SIZE);
    const wchar_t *const expected[] = {L"ab-0", L"n/a", L"c d", L"Y", L"ab-10", L"ab-100"};
    for (uint32_t i = 0; i < SUNDER_LENGTH(expected); i++)
        assert_open_input(task, i, expected[i]);
    sunder_task_free(task);
    free(text.items);
}

TEST(only_a_close_rival_with_fewer_gaps_takes_over)
{
    sunder_task *task = task_of("name,last\nA King,King\nBo Li,\nPlato,\n");
    const sunder_answer answer = {.program = "(after var0 \" \")"};
    sunder_answer rival = {.program = "(word var0 -1)"};
    const sunder_result result = {
        .solutions = &answer, .solution_count = 1, .rivals = &rival, .rival_count = 1};
    for (int distant = 0; distant <= 1; distant++) {
        rival.cost = SUNDER_CLOSE_BITS * SUNDER_BIT + distant;
        sunder_filling filling = sunder_fill(task, &result);
        assert_string_equal(filling.versions[0].answer.program,
                            distant ? answer.program : rival.program);
        assert_int_equal(filling.versions[0].gaps, distant);
        if (!distant) {
            assert_false(sunder_filling_disputes(&filling, 1, 0));
            assert_true(sunder_filling_disputes(&filling, 1, 1));
        }
        sunder_arena_release(&filling.arena);
    }
    sunder_task_free(task);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(written_cells_are_read_back_in_place),
        cmocka_unit_test(the_sample_starts_with_the_typical_and_the_unusual),
        cmocka_unit_test(only_a_close_rival_with_fewer_gaps_takes_over),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
