#include "search/position.h"

#include "testing.h"

static void assert_common(sunder_position a, sunder_position b, sunder_position expected)
{
    const sunder_position both_ways[] = {sunder_position_common(&a, &b),
                                         sunder_position_common(&b, &a)};
    for (size_t i = 0; i < SUNDER_LENGTH(both_ways); i++) {
        assert_int_equal(both_ways[i].cost, expected.cost);
        assert_int_equal(both_ways[i].place, expected.place);
        assert_int_equal(both_ways[i].stored, expected.stored);
        assert_int_equal(both_ways[i].added_count, expected.added_count);
        assert_int_equal(both_ways[i].boxed, expected.boxed);
        if (expected.added_count <= SUNDER_MAX_ADDED_EXAMPLES)
            assert_memory_equal(both_ways[i].added, expected.added, sizeof expected.added);
    }
}

TEST(the_earlier_position_is_common)
{
    const sunder_position early = {5, 9, 2, 1, {4}, .boxed = false};
    assert_common(early, (sunder_position){6, 1, 3, 1, {4}, .boxed = false}, early);
    assert_common(early, (sunder_position){5, 10, 2, 1, {4}, .boxed = false}, early);
}

TEST(places_in_different_banks_start_over)
{
    const sunder_position early = {5, 9, 2, 2, {1, 4}, .boxed = false};
    assert_common(early, (sunder_position){5, 10, 3, 2, {1, 4}, .boxed = false},
                  (sunder_position){5, 0, 2, 2, {1, 4}, .boxed = false});
    assert_common(early, (sunder_position){6, 1, 3, 2, {3, 4}, .boxed = false},
                  (sunder_position){5, 0, 2, 3, {1, 3, 4}, .boxed = false});
    assert_common(early, (sunder_position){5, 10, 2, 2, {1, 4}, .boxed = true},
                  (sunder_position){5, 0, 2, 2, {1, 4}, .boxed = true});
}

TEST(added_examples_stay_sorted_until_they_stand_for_all)
{
    sunder_position position = {.cost = 2, .place = 3};
    for (uint32_t i = 0; i < 2 * SUNDER_MAX_ADDED_EXAMPLES; i++)
        sunder_position_add_example(&position, i * 7 % SUNDER_MAX_ADDED_EXAMPLES);
    assert_int_equal(position.added_count, SUNDER_MAX_ADDED_EXAMPLES);
    for (uint32_t i = 0; i < SUNDER_MAX_ADDED_EXAMPLES; i++)
        assert_int_equal(position.added[i], i);

    sunder_position_add_example(&position, 100);
    sunder_position_add_example(&position, 101);
    const uint32_t all = SUNDER_MAX_ADDED_EXAMPLES + 1;
    assert_common(position, position, (sunder_position){2, 3, 0, all, {0}, .boxed = false});
    assert_common(position, (sunder_position){1, 8, 0, 1, {6}, .boxed = false},
                  (sunder_position){1, 0, 0, all, {0}, .boxed = false});
}

TEST(an_earlier_pass_comes_first_and_learns_that_another_must_follow)
{
    const sunder_position first = {.cost = 9};
    const sunder_position second = {.cost = 2, .pass = 1};
    const sunder_position common = sunder_position_common(&second, &first);
    assert_true(common.cost == 9 && common.pass == 0 && common.starved);
    assert_false(sunder_position_common(&first, &first).starved);
    assert_true(
        sunder_position_common(&first, &(sunder_position){.cost = 11, .starved = true}).starved);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_earlier_pass_comes_first_and_learns_that_another_must_follow),
        cmocka_unit_test(the_earlier_position_is_common),
        cmocka_unit_test(places_in_different_banks_start_over),
        cmocka_unit_test(added_examples_stay_sorted_until_they_stand_for_all),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
