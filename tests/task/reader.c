#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/allowance.h"
#include "quotes.h"
#include "suite/reader.h"
#include "suite/window.h"
#include "testing.h"

#define EXAMPLES "'examples': [{'inputs': [1], 'output': 2}]"
#define NAMELESS "{" EXAMPLES "}"
#define NAMED(name) "{'name': '" name "', " EXAMPLES "}"

static void write_file(const char *path, const char *text)
{
    char *json = with_quotes(text);
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    fputs(json, file);
    fclose(file);
    free(json);
}

/* `expected` lists the names, each failure followed by its place in parentheses. */
static void check_paths(const char *const *paths, size_t count, const char *expected)
{
    sunder_reader *reader = sunder_reader_new(paths, count);
    sunder_buffer seen = {0};
    for (sunder_reading reading; sunder_reader_next(reader, &reading);) {
        const char *message = reading.error.message;
        sunder_buffer_format(&seen, "%s%s", seen.count ? " " : "", reading.name);
        if (reading.task)
            assert_string_equal(reading.task->name, reading.name);
        else
            sunder_buffer_format(&seen, "(%.*s)", (int)strcspn(message, " ") - 1, message);
        sunder_task_free(reading.task);
    }
    assert_string_equal(seen.items, expected);
    free(seen.items);
    sunder_reader_free(reader);
}

static void check(const char *text, const char *expected)
{
    write_file("t.json", text);
    check_paths((const char *[]){"t.json"}, 1, expected);
    remove("t.json");
}

TEST(objects_arrays_and_lines)
{
    check("{\n  'name': 'a',\n  " EXAMPLES "\n}\n", "a");
    check("[" NAMED("a") ", " NAMED("b") "]", "a b");
    check("\xef\xbb\xbf" NAMED("a") "\r\n\r\n\xef\xbb\xbf" NAMED("b"), "a b");
}

TEST(nameless_tasks_are_named_after_the_file)
{
    check(NAMELESS, "t");
    check(NAMED("a") "\n" NAMELESS "\n" NAMED("b"), "a t b");
    check(NAMELESS "\n" NAMED("a") "\n" NAMELESS, "t-1 a t-3");
}

TEST(a_bad_line_does_not_end_the_others)
{
    check("{'name': 'a', 'examples': [\n" NAMED("b"), "a(t.json:1:28) b");
    check(NAMED("a") "\n{'name': 'b\n " NAMED("c"), "a t(t.json:2:11) c");
    check("some\ntitle\n" NAMED("a") "\n{'name': 'b'}\n" NAMED("c"),
          "t(t.json:1:1) a b(t.json:4:1) c");
    check("{\n  'examples': [\n    {'inputs': [1] 'output': 2},\n    {}\n  ]\n}", "t(t.json:3:20)");
}

TEST(a_bad_task_does_not_end_its_array)
{
    check("[{'name': 'é', 'examples': 1}, {'name': 'b', 'x': [}, " NAMED("c") "]",
          "é(t.json:1:28) b(t.json:1:52) c");
    check("[\n {'name': 'a', 'examples': [{\n " NAMED("b") ",\n 7\n]",
          "a(t.json:2:30) b t(t.json:4:2)");
    check("[" NAMED("a") ",\n", "a t(t.json:2:1)");
}

TEST(a_file_without_tasks_is_an_error)
{
    check("", "t(t.json:1)");
    check(" [ ] ", "t(t.json:1)");
}

TEST(folders_are_read_in_order)
{
    const char *files[] = {"in/b.jsonl", "in/a.json", "in/a.proposals.json", "in/.c.json",
                           "in/d.md"};
    assert_int_equal(mkdir("in", 0700), 0);
    check_paths((const char *[]){"in"}, 1, "in(in)");
    for (size_t i = 0; i < SUNDER_LENGTH(files); i++)
        write_file(files[i], NAMELESS);
    assert_non_null(freopen("in/d.md", "r", stdin));
    check_paths((const char *[]){"in/", "gone.json", "-", "in/d.md"}, 4,
                "a b gone(gone.json) stdin d");
    for (size_t i = 0; i < SUNDER_LENGTH(files); i++)
        remove(files[i]);
    remove("in");
}

/* Any pass over the file for each task or error would take minutes here. */
TEST(many_tasks_and_errors)
{
    sunder_buffer text = {0};
    sunder_buffer expected = {0};
    for (int line = 1; line < 100000; line += 2) {
        sunder_buffer_text(&text, NAMELESS "\n{]\n");
        sunder_buffer_format(&expected, "%st-%d t-%d(t.json:%d:3)", line > 1 ? " " : "", line,
                             line + 1, line + 1);
    }
    check(text.items, expected.items);
    free(text.items);
    free(expected.items);
}

/* Each would be parsed along with the hundreds after it, as far as JSON may nest. */
TEST(unclosed_lines_are_cut_short)
{
    sunder_buffer text = {0};
    sunder_buffer expected = {0};
    for (int line = 1; line <= 20000; line++) {
        sunder_buffer_text(&text, "{'examples': [\n");
        sunder_buffer_format(&expected, "%st-%d(t.json:%d:15)", line > 1 ? " " : "", line, line);
    }
    SUNDER_ALLOW(0, 8000); /* which is too little for twenty of them */
    check(text.items, expected.items);
    free(text.items);
    free(expected.items);
}

TEST(the_edge_of_the_window_makes_no_difference)
{
    const char tail[] =
        "[{'name': 'é\\\\', " EXAMPLES "},\n{'name': 'b', 'x': [\n" NAMELESS "]\n" NAMELESS;
    sunder_buffer text = {0};
    for (size_t gap = 0; gap < 4300; gap += gap < 200 || gap > 4050 ? 7 : 500) {
        text.count = 0;
        sunder_buffer_format(&text, "%*s\n%s", (int)(SUNDER_WINDOW_SIZE - gap), NAMELESS, tail);
        check(text.items, "t-1 é\\ b(t.json:3:21) t-4 t-5");
    }
    write_file("piped", text.items);
    assert_non_null(freopen("piped", "r", stdin));
    check_paths((const char *[]){"-"}, 1, "stdin-1 é\\ b(standar) stdin-4 stdin-5");
    remove("piped");
    free(text.items);
}

TEST(a_task_beyond_the_allowance_is_stepped_over)
{
    sunder_buffer large = {0};
    sunder_buffer_text(&large, "{'name': 'large', 'examples': [{'output': 1, 'inputs': [[");
    for (int i = 0; i < SUNDER_WINDOW_SIZE; i++)
        sunder_buffer_text(&large, "1,");
    sunder_buffer_text(&large, "1]]}]}");
    sunder_buffer text = {0};
    sunder_buffer_format(&text, NAMED("a") "\n%s\n[%s,\n" NAMED("b") ", {]", large.items,
                         large.items);
    const sunder_allowance limits[] = {{.bytes = 1 << 20}, {.bytes = 64 << 20}, {.seconds = 0.1}};
    for (size_t i = 0; i < SUNDER_LENGTH(limits); i++) {
        SUNDER_ALLOW(limits[i].seconds, limits[i].bytes);
        check(text.items, "a t-2(t.json:2:1) t-3(t.json:3:2) b t-5(t.json:4:62)");
    }
    free(large.items);
    free(text.items);
}

TEST(a_task_that_is_not_text_does_not_end_the_others)
{
    check(NAMED("a") "\n" NAMED("\xe9") "\n{'name': '\xe9\n" NAMED("b"),
          "a t-2(t.json:2:11) t-3(t.json:3:11) b");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(objects_arrays_and_lines),
        cmocka_unit_test(nameless_tasks_are_named_after_the_file),
        cmocka_unit_test(a_bad_line_does_not_end_the_others),
        cmocka_unit_test(a_bad_task_does_not_end_its_array),
        cmocka_unit_test(a_file_without_tasks_is_an_error),
        cmocka_unit_test(folders_are_read_in_order),
        cmocka_unit_test(many_tasks_and_errors),
        cmocka_unit_test(unclosed_lines_are_cut_short),
        cmocka_unit_test(the_edge_of_the_window_makes_no_difference),
        cmocka_unit_test(a_task_beyond_the_allowance_is_stepped_over),
        cmocka_unit_test(a_task_that_is_not_text_does_not_end_the_others),
    };
    char folder[] = "/tmp/sunder-reader-XXXXXX";
    if (!mkdtemp(folder) || chdir(folder) != 0)
        return 1;
    const int failed = cmocka_run_group_tests(tests, NULL, NULL);
    rmdir(folder);
    return failed;
}
