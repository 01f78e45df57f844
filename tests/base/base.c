#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "base/random.h"
#include "base/table.h"
#include "testing.h"

TEST(table_numbers_keys_as_a_linear_scan_does)
{
    sunder_random random = sunder_random_stream(1, 0);
    sunder_table table = {0};
    SUNDER_VECTOR(uint64_t) seen = {0};
    for (int i = 0; i < 3000; i++) {
        uint64_t key = sunder_random_below(&random, 1000);
        uint32_t expected = 0;
        while (expected < seen.count && seen.items[expected] != key)
            expected++;
        uint32_t found = 0;
        assert_int_equal(sunder_table_find(&table, &key, sizeof key, &found),
                         expected < seen.count);
        assert_int_equal(sunder_table_intern(&table, &key, sizeof key), expected);
        if (expected == seen.count)
            SUNDER_PUSH(&seen, key);
    }
    free(seen.items);
    sunder_table_release(&table);
}

TEST(errors_count_columns_in_characters)
{
    const char *text = "one\ndéjà vu";
    sunder_error error;
    sunder_fail_at(&error, text, strstr(text, "vu"), "unknown name");
    sunder_fail_in(&error, "file");
    assert_string_equal(error.message, "file:2:6: unknown name");
}

TEST(long_messages_end_between_characters)
{
    sunder_buffer text = {0};
    sunder_buffer_text(&text, "x");
    for (int i = 0; i < 600; i++)
        sunder_buffer_text(&text, "é");
    sunder_error error;
    sunder_fail(&error, "%s", text.items);
    assert_string_equal(error.message + strlen(error.message) - strlen("é..."), "é...");
    free(text.items);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(table_numbers_keys_as_a_linear_scan_does),
        cmocka_unit_test(errors_count_columns_in_characters),
        cmocka_unit_test(long_messages_end_between_characters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
