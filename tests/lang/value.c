#include <stdlib.h>

#include "base/random.h"
#include "lang/value.h"
#include "task/json.h"
#include "testing.h"

/* All different, and easily confused by code that flattens lists. */
static const char *const texts[] = {
    "[]",         "[[]]",
    "[[], []]",   "[[0]]",
    "[[0], []]",  "[[], [0]]",
    "[[1, 2]]",   "[[2, 1]]",
    "[[1], [2]]", "[[9223372036854775807, -9223372036854775808]]",
};

static const sunder_type row = {.kind = SUNDER_TYPE_LIST, .element = &sunder_int_type};
static const sunder_type rows = {.kind = SUNDER_TYPE_LIST, .element = &row};

static sunder_value parse(sunder_arena *arena, const char *text)
{
    sunder_value value;
    const sunder_type *type = NULL;
    sunder_error error;
    assert_true(sunder_value_parse(arena, text, &value, &type, &error));
    return value;
}

TEST(only_the_same_values_are_equal_and_hash_alike)
{
    sunder_arena arena = {0};
    for (size_t i = 0; i < SUNDER_LENGTH(texts); i++) {
        for (size_t j = 0; j < SUNDER_LENGTH(texts); j++) {
            const sunder_value a = parse(&arena, texts[i]);
            const sunder_value b = parse(&arena, texts[j]);
            assert_int_equal(sunder_value_equal(&rows, a, b), i == j);
            assert_int_equal(sunder_value_hash(&rows, a, 7) == sunder_value_hash(&rows, b, 7),
                             i == j);
        }
    }
    sunder_arena_release(&arena);
}

TEST(values_survive_copying_and_packing)
{
    for (size_t i = 0; i < SUNDER_LENGTH(texts); i++) {
        sunder_arena first = {0};
        sunder_arena second = {0};
        const sunder_value copy = sunder_value_copy(&second, &rows, parse(&first, texts[i]));
        sunder_arena_release(&first);
        sunder_buffer packed = {0};
        sunder_value_pack(&packed, &rows, copy);
        sunder_cursor cursor = {packed.items, packed.items + packed.count};
        sunder_buffer printed = {0};
        sunder_value_print(&printed, &rows, sunder_value_unpack(&cursor, &second, &rows));
        assert_string_equal(printed.items, texts[i]);
        assert_ptr_equal(cursor.next, cursor.end);
        free(packed.items);
        free(printed.items);
        sunder_arena_release(&second);
    }
}

TEST(a_list_that_shares_exponentially_does_not_fit)
{
    sunder_arena arena = {0};
    const sunder_type *type = &sunder_int_type;
    sunder_value value = {0};
    for (int depth = 1; depth < 100; depth++) {
        const sunder_value half = value;
        sunder_value *items = sunder_list_new(&arena, 2, &value);
        items[0] = items[1] = half;
        type = sunder_list_type(&arena, type);
        assert_int_equal(sunder_value_fits(type, value, 1023), depth < 10);
        assert_int_equal(sunder_value_fits(type, value, 1022), depth < 9);
        if (depth < 10)
            assert_int_equal(sunder_value_size(type, value), (2U << depth) - 1);
    }
    sunder_arena_release(&arena);
}

TEST(a_part_is_found_at_its_first_place)
{
    sunder_random random = sunder_random_stream(0, 0);
    for (int trial = 0; trial < 2000; trial++) {
        wchar_t letters[200];
        for (size_t i = 0; i < SUNDER_LENGTH(letters); i++)
            letters[i] = L'a' + (wchar_t)sunder_random_below(&random, 2 + trial % 8);
        const sunder_string whole = {sunder_random_below(&random, 190), letters};
        const sunder_string part = {sunder_random_below(&random, 10),
                                    letters + sunder_random_below(&random, 190)};
        const size_t start = sunder_random_below(&random, 50);
        size_t place = start;
        while (place <= whole.length && !sunder_string_has_at(whole, part, place))
            place++;
        assert_int_equal(sunder_string_find(whole, part, start),
                         place <= whole.length ? (int64_t)place : -1);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_the_same_values_are_equal_and_hash_alike),
        cmocka_unit_test(values_survive_copying_and_packing),
        cmocka_unit_test(a_part_is_found_at_its_first_place),
        cmocka_unit_test(a_list_that_shares_exponentially_does_not_fit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
