#include <stdlib.h>

#include "base/random.h"
#include "lang/infer.h"
#include "lang/interpret.h"
#include "task/json.h"
#include "testing.h"

#define LARGEST "9223372036854775807"
#define SMALLEST "-9223372036854775808"
#define UNDEFINED "undefined"

/* Runs a program on one input, with so many steps. */
static void check_within(int64_t steps, const char *program, const char *input, const char *output)
{
    sunder_arena arena = {0};
    sunder_error error;
    sunder_value value;
    const sunder_type *type = NULL;
    assert_true(sunder_value_parse(&arena, input, &value, &type, &error));
    const sunder_term *term = sunder_term_parse(&arena, program, &error);
    type = term ? sunder_term_infer(&arena, term, &type, 1, &error) : NULL;
    if (!type)
        fail_msg("%s: %s", program, error.message);

    const size_t held = arena.size;
    sunder_machine machine = {.arena = &arena, .steps = steps};
    sunder_value result;
    sunder_buffer text = {0};
    if (sunder_evaluate(&machine, term, &value, &result))
        sunder_value_print(&text, type, result);
    else
        sunder_buffer_text(&text, UNDEFINED);
    assert_string_equal(text.items, output);
    assert_int_equal(machine.depth, 0);
    assert_true(arena.size - held <= 32 * (size_t)steps + (2 << 20));
    free(text.items);
    sunder_arena_release(&arena);
}

static void check(const char *program, const char *input, const char *output)
{
    check_within(SUNDER_STEP_LIMIT, program, input, output);
}

TEST(every_deepcoder_primitive_on_one_list)
{
    static const char *const cases[][2] = {
        {"(HEAD var0)", "3"},
        {"(TAIL var0)", "-1"},
        {"(MINIMUM var0)", "-7"},
        {"(MAXIMUM var0)", "4"},
        {"(LENGTH var0)", "5"},
        {"(SUM var0)", "-1"},
        {"(ACCESS 3 var0)", "4"},
        {"(TAKE 2 var0)", "[3, -7]"},
        {"(DROP 2 var0)", "[0, 4, -1]"},
        {"(SORT var0)", "[-7, -1, 0, 3, 4]"},
        {"(REVERSE var0)", "[-1, 4, 0, -7, 3]"},
        {"(FILTER[<0] var0)", "[-7, -1]"},
        {"(FILTER[>0] var0)", "[3, 4]"},
        {"(FILTER[EVEN] var0)", "[0, 4]"},
        {"(FILTER[ODD] var0)", "[3, -7, -1]"},
        {"(COUNT[<0] (TAKE 4 var0))", "1"},
        {"(COUNT[>0] (TAKE 4 var0))", "2"},
        {"(COUNT[EVEN] var0)", "2"},
        {"(COUNT[ODD] var0)", "3"},
        {"(MAP[+1] var0)", "[4, -6, 1, 5, 0]"},
        {"(MAP[-1] var0)", "[2, -8, -1, 3, -2]"},
        {"(MAP[*-1] var0)", "[-3, 7, 0, -4, 1]"},
        {"(MAP[**2] var0)", "[9, 49, 0, 16, 1]"},
        {"(MAP[*2] var0)", "[6, -14, 0, 8, -2]"},
        {"(MAP[*3] var0)", "[9, -21, 0, 12, -3]"},
        {"(MAP[*4] var0)", "[12, -28, 0, 16, -4]"},
        {"(MAP[/2] var0)", "[1, -3, 0, 2, 0]"},
        {"(MAP[/3] var0)", "[1, -2, 0, 1, 0]"},
        {"(MAP[/4] var0)", "[0, -1, 0, 1, 0]"},
        {"(ZIPWITH[+] var0 (DROP 2 var0))", "[3, -3, -1]"},
        {"(ZIPWITH[-] var0 (DROP 2 var0))", "[3, -11, 1]"},
        {"(ZIPWITH[*] var0 (DROP 2 var0))", "[0, -28, 0]"},
        {"(ZIPWITH[min] (DROP 2 var0) var0)", "[0, -7, -1]"},
        {"(ZIPWITH[max] (DROP 2 var0) var0)", "[3, 4, 0]"},
        {"(SCAN1L[+] var0)", "[3, -4, -4, 0, -1]"},
        {"(SCAN1L[-] var0)", "[3, 10, 10, 6, 7]"},
        {"(SCAN1L[*] var0)", "[3, -21, 0, 0, 0]"},
        {"(SCAN1L[min] var0)", "[3, -7, -7, -7, -7]"},
        {"(SCAN1L[max] var0)", "[3, 3, 3, 4, 4]"},
    };
    for (size_t i = 0; i < SUNDER_LENGTH(cases); i++)
        check(cases[i][0], "[3, -7, 0, 4, -1]", cases[i][1]);
}

TEST(indices_at_and_past_the_ends)
{
    check("(TAKE -1 var0)", "[1, 2, 3]", "[1, 2]");
    check("(DROP -1 var0)", "[1, 2, 3]", "[3]");
    check("(TAKE " SMALLEST " var0)", "[1, 2, 3]", "[]");
    check("(DROP " LARGEST " var0)", "[1, 2, 3]", "[]");
    check("(ACCESS -1 var0)", "[1, 2, 3]", UNDEFINED);
    check("(ACCESS 3 var0)", "[1, 2, 3]", UNDEFINED);
    check("(index -3 var0)", "[1, 2, 3]", "1");
    check("(index -4 var0)", "[1, 2, 3]", UNDEFINED);
    check("(TAIL var0)", "[]", UNDEFINED);
    check("(MINIMUM var0)", "[]", UNDEFINED);
    check("(car var0)", "[]", UNDEFINED);
    check("(cdr var0)", "[]", "[]");
    check("(SCAN1L[+] var0)", "[]", "[]");
}

TEST(overflow_is_undefined)
{
    check("(SUM var0)", "[" LARGEST ", 1, -1]", LARGEST);
    check("(SUM var0)", "[" LARGEST ", 1]", UNDEFINED);
    check("(SCAN1L[+] var0)", "[" LARGEST ", 1, -1]", UNDEFINED);
    check("(MAP[*-1] var0)", "[" SMALLEST "]", UNDEFINED);
    check("(- 0 var0)", SMALLEST, UNDEFINED);
    check("(* var0 var0)", "3037000499", "9223372030926249001");
    check("(* var0 var0)", "3037000500", UNDEFINED);
}

TEST(remainders_have_the_sign_of_the_divisor)
{
    check("(map (mod 3) var0)", "[-7, -6, 7]", "[2, 0, 1]");
    check("(map (mod -3) var0)", "[-7, -6, 7]", "[-1, 0, -2]");
    check("(mod -1 var0)", SMALLEST, "0");
    check("(mod 0 var0)", "1", UNDEFINED);
    check("(map (is-mod 3) var0)", "[-6, 0, 7]", "[true, true, false]");
    check("(is-mod 0 var0)", "0", "false");
}

static bool holds(const char *name, int64_t n)
{
    sunder_machine machine = {.steps = SUNDER_STEP_LIMIT};
    sunder_value result;
    assert_true(sunder_apply(sunder_primitive_find(name), &machine, &(sunder_value){n}, &result));
    return result.integer;
}

static bool has_no_divisor(int64_t n)
{
    for (int64_t divisor = 2; divisor * divisor <= n; divisor++)
        if (n % divisor == 0)
            return false;
    return n > 1;
}

TEST(primes_agree_with_trial_division)
{
    for (int64_t n = -20; n < 20000; n++)
        assert_int_equal(holds("is-prime", n), has_no_divisor(n));
    for (int64_t n = (INT64_C(1) << 40) - 200; n < INT64_C(1) << 40; n++)
        assert_int_equal(holds("is-prime", n), has_no_divisor(n));
    assert_false(holds("is-prime", 3215031751)); /* passes for the bases 2, 3, 5 and 7 */
    check("(is-prime var0)", "1099511627776", UNDEFINED);
}

TEST(squares_are_exact_beyond_doubles)
{
    for (int64_t root = 3037000499; root > 1; root -= root / 100 + 1) {
        assert_true(holds("is-square", root * root));
        assert_false(holds("is-square", root * root - 1));
        assert_false(holds("is-square", root * root + 1));
    }
    check("(map is-square var0)", "[0, -4, " LARGEST "]", "[true, false, false]");
}

/* Both programs must give the same on lists of many lengths and ranges, the first within the steps
 * that a search allows. */
static void check_alike(const char *quick, const char *plain)
{
    static const sunder_type list = {SUNDER_TYPE_LIST, .element = &sunder_int_type};
    sunder_random random = sunder_random_stream(0, 0);
    for (int round = 0; round < 64; round++) {
        sunder_arena arena = {0};
        sunder_value input;
        const size_t length = sunder_random_below(&random, 300);
        sunder_value *items = sunder_list_new(&arena, length, &input);
        for (size_t i = 0; i < length; i++)
            items[i].integer = (int64_t)sunder_random_word(&random) >> round;
        sunder_value results[2];
        for (int i = 0; i < 2; i++) {
            sunder_machine machine = {.arena = &arena,
                                      .steps = i ? SUNDER_STEP_LIMIT : 256 + 32 * (int64_t)length};
            const sunder_term *term =
                sunder_term_parse(&arena, i ? plain : quick, &(sunder_error){0});
            assert_true(term && sunder_evaluate(&machine, term, &input, &results[i]));
        }
        assert_true(sunder_value_equal(&list, results[0], results[1]));
        sunder_arena_release(&arena);
    }
}

#define INSERTION_SORT(key)                                                                    \
    "(fold var0 empty (lambda (x v) (let ((before (lambda (y) (< (" key " y) (" key " x))))) " \
    "(++ (filter before v) (cons x (reject before v))))))"

TEST(long_lists_are_sorted_too)
{
    check_alike("(SORT var0)", INSERTION_SORT("+ 0"));
    check_alike("(sort-by (mod 1000) var0)", INSERTION_SORT("mod 1000"));
}

TEST(long_lists_keep_the_first_of_each_item)
{
    check_alike("(map (mod 100) (unique var0))",
                "(map (mod 100) (fold (reverse var0) empty "
                "(lambda (x v) (if (member? x v) v (++ v (singleton x))))))");
}

TEST(a_fold_builds_a_list_in_linear_steps)
{
    check_alike("(fold var0 empty append)", "(reverse var0)");
    check_alike("(fold var0 empty (lambda (x v) (if (odd? x) (cons x v) (append x v))))",
                "(++ (filter odd? var0) (reverse (filter even? var0)))");
}

TEST(growing_a_list_leaves_its_other_users_alone)
{
    check_alike("var0", "(fold var0 empty (lambda (x v) (if (odd? x) (cons x v) "
                        "(let ((a (cons x v))) (if (eq? (car (cons 7 v)) 7) a v)))))");
}

TEST(lists_of_anything)
{
    check("(cons var0 (append empty empty))", "[true]", "[[true], []]");
    check("(append 1 var0)", "[2, 3]", "[2, 3, 1]");
    check("(map length (filter (lambda (x) (not (empty? x))) var0))", "[[1, 2], []]", "[2]");
    check("(filter (gt? 2) var0)", "[1, 2, 3]", "[1]");
    check("(filter (le? 2) var0)", "[1, 2, 3]", "[2, 3]");
    check("(map (min 2) (map (max 1) var0))", "[0, 2, 3]", "[1, 2, 2]");
    check("(fold var0 0 -)", "[1, 2, 4]", "3");
    check("(fold var0 empty (lambda (x) (append x)))", "[1, 2, 4]", "[4, 2, 1]");
    check("(unfold var0 empty? car cdr)", "[1, 2, 3, 4, 5]", "[1, 2, 3, 4, 5]");
}

TEST(loops_have_limits)
{
    check("(length (range var0))", "99", "99");
    check("(range var0)", "100", UNDEFINED);
    check("(range var0)", "-1", "[]");
    check("(iter var0 (+ 1) 0)", "1000", "1000");
    check("(iter var0 (+ 0) 0)", "1001", UNDEFINED);
    check("(iter var0 (+ 1) 0)", "-1", "0");
    check("(SUM (unfold 0 (eq? var0) (+ 1) (+ 1)))", "1000", "500500");
    check("(unfold 0 (eq? var0) (+ 1) (+ 1))", "1001", UNDEFINED);
    check("(unfold 0 (eq? var0) (mod 0) (+ 1))", "1", UNDEFINED);
}

TEST(unfold_gives_up_on_a_seed_that_comes_back)
{
    const char *programs[] = {"(unfold 5 (eq? 0) (+ 1) (max 1))", "(unfold 5 (eq? 0) (+ 1) (- 1))"};
    for (size_t i = 0; i < SUNDER_LENGTH(programs); i++) {
        sunder_arena arena = {0};
        sunder_error error;
        sunder_machine machine = {.arena = &arena, .steps = 10000};
        sunder_value result;
        const sunder_term *term = sunder_term_parse(&arena, programs[i], &error);
        assert_false(sunder_evaluate(&machine, term, NULL, &result));
        assert_true(machine.steps > 9900);
        sunder_arena_release(&arena);
    }
}

TEST(if_is_lazy_only_with_three_arguments)
{
    check("(if (empty? var0) 0 (car var0))", "[]", "0");
    check("(if (not (empty? var0)) (car var0) 1)", "[]", "1");
    check("((if true 0) (car var0))", "[]", UNDEFINED);
    check("(if true (+ 1) (+ (car var0)) 2)", "[]", UNDEFINED);
    check("(if false (+ 1) (+ (car var0)) 2)", "[5]", "7");
}

TEST(names_and_currying)
{
    check("((lambda (a b c) (- a (- b c))) 10 var0 1)", "5", "6");
    check("(map ((lambda (a b) (- a b)) 10) var0)", "[1, 2]", "[9, 8]");
    check("(let ((a 1) (b 2)) (let ((a b) (b a)) (- a b)))", "0", "1");
    check("(let ((a (car var0))) 0)", "[]", UNDEFINED);
    check("(map (lambda (f) (f 1)) (map (lambda (x) (lambda (y) (- x y))) var0))", "[5, 7]",
          "[4, 6]");
    check("(let ((a 1)) (let ((b 10) (c 100)) ((lambda (d) (- a (- b (- c var0)))) 0)))", "1000",
          "-909");
    check("(let ((car 3) (var0 4)) (+ car var0))", "0", "7");
    check("((lambda (a b c d e) (lambda (f g h i j) (- a j))) 1 2 3 4 5 6 7 8 9 10)", "0", "-9");
}

TEST(steps_bound_time_and_memory)
{
    check_within(100000, "(iter 1000 (iter 1000 (iter 1000 (+ 1))) var0)", "0", UNDEFINED);
    check_within(100000, "(iter 60 (lambda (x) (fold x x cons)) var0)", "[1]", UNDEFINED);
    check_within(50000, "(iter 1000 (lambda (x) (+ x (SUM var0))) 0)", "[1, 2]", "3000");
    check_within(50000, "(let ((a (range 99))) (iter 1000 (lambda (x) (+ x (SUM a))) 0))", "0",
                 UNDEFINED);
}

TEST(deep_calls_do_not_overflow_the_stack)
{
    check("(iter 1000 (iter 1) (+ 1) var0)", "0", "1");
    check("(iter 100 (iter 1000 (iter 1)) (+ 1) var0)", "0", UNDEFINED);
    check("(iter 100 (iter 1000 (lambda (f x) (f x))) (+ 1) var0)", "0", UNDEFINED);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_deepcoder_primitive_on_one_list),
        cmocka_unit_test(indices_at_and_past_the_ends),
        cmocka_unit_test(overflow_is_undefined),
        cmocka_unit_test(remainders_have_the_sign_of_the_divisor),
        cmocka_unit_test(primes_agree_with_trial_division),
        cmocka_unit_test(squares_are_exact_beyond_doubles),
        cmocka_unit_test(long_lists_are_sorted_too),
        cmocka_unit_test(long_lists_keep_the_first_of_each_item),
        cmocka_unit_test(a_fold_builds_a_list_in_linear_steps),
        cmocka_unit_test(growing_a_list_leaves_its_other_users_alone),
        cmocka_unit_test(lists_of_anything),
        cmocka_unit_test(loops_have_limits),
        cmocka_unit_test(unfold_gives_up_on_a_seed_that_comes_back),
        cmocka_unit_test(if_is_lazy_only_with_three_arguments),
        cmocka_unit_test(names_and_currying),
        cmocka_unit_test(steps_bound_time_and_memory),
        cmocka_unit_test(deep_calls_do_not_overflow_the_stack),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
