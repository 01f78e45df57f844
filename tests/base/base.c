#include <stdlib.h>
#include <string.h>

#include "base/allowance.h"
#include "base/arena.h"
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

TEST(a_large_arena_keeps_all_that_it_is_given)
{
    sunder_random random = sunder_random_stream(2, 0);
    sunder_arena arena = {0};
    sunder_cursor pieces[40];
    for (int round = 0; round < 2; round++, sunder_arena_reset(&arena)) {
        for (size_t i = 0; i < SUNDER_LENGTH(pieces); i++) {
            const size_t size = 1 + sunder_random_below(&random, 3 << 20);
            char *piece = sunder_arena_allocate(&arena, size);
            piece[0] = piece[size - 1] = (char)i;
            pieces[i] = (sunder_cursor){piece, piece + size};
        }
        for (size_t i = 0; i < SUNDER_LENGTH(pieces); i++)
            assert_true(pieces[i].next[0] == (char)i && pieces[i].end[-1] == (char)i);
    }
    sunder_arena_release(&arena);
}

static void claim_too_late(void)
{
    SUNDER_ALLOW(-1, 0);
    assert_false(sunder_claim_time(0));
}

TEST(an_allowance_lasts_for_its_block)
{
    {
        SUNDER_ALLOW(1000, 5);
        assert_false(sunder_has_time(2000));
        assert_true(sunder_claim_time(1));
        claim_too_late();
        assert_int_equal(sunder_allowed_memory(), 5);
        assert_false(sunder_is_overdue());
        assert_false(sunder_claim_time(2000));
        assert_false(sunder_claim_time(0));
    }
    assert_true(sunder_claim_time(1e9));
    assert_int_equal(sunder_allowed_memory(), SIZE_MAX);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(table_numbers_keys_as_a_linear_scan_does),
        cmocka_unit_test(errors_count_columns_in_characters),
        cmocka_unit_test(long_messages_end_between_characters),
        cmocka_unit_test(a_large_arena_keeps_all_that_it_is_given),
        cmocka_unit_test(an_allowance_lasts_for_its_block),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
