/* Types and terms as text, and type inference. */
#include <stdlib.h>
#include <string.h>

#include "lang/infer.h"
#include "testing.h"

static sunder_arena arena;

static void check_failure(const void *result, sunder_error *error, const char *start)
{
    assert_null(result);
    sunder_fail_in(error, "text");
    error->message[strlen(start)] = '\0';
    assert_string_equal(error->message, start);
}

static void check_type(const char *text, const char *printed)
{
    sunder_error error;
    const sunder_type *type = sunder_type_parse(&arena, text, &error);
    assert_non_null(type);
    assert_string_equal(sunder_type_text(&arena, sunder_type_copy(&arena, type)), printed);

    sunder_buffer packed = {0};
    sunder_type_pack(&packed, type);
    sunder_cursor cursor = {packed.items, packed.items + packed.count};
    assert_true(sunder_type_equal(sunder_type_unpack(&cursor, &arena), type));
    assert_false(sunder_type_equal(sunder_list_type(&arena, type), type));
    free(packed.items);
}

static void check_bad_type(const char *text, const char *message)
{
    sunder_error error;
    check_failure(sunder_type_parse(&arena, text, &error), &error, message);
}

static void check_term(const char *text, const char *printed)
{
    sunder_arena first = {0};
    sunder_error error;
    const sunder_term *term = sunder_term_parse(&first, text, &error);
    assert_non_null(term);
    term = sunder_term_copy(&arena, term);
    sunder_arena_release(&first);
    sunder_buffer out = {0};
    sunder_term_print(&out, term);
    assert_string_equal(out.items, printed);
    if (strcmp(text, printed) != 0)
        check_term(printed, printed);
    free(out.items);
}

static void check_bad_term(const char *text, const char *message)
{
    sunder_error error;
    check_failure(sunder_term_parse(&arena, text, &error), &error, message);
}

/* var0 is a list of integers; var1 and var2 are empty lists. */
static const sunder_type *infer(const char *text, sunder_error *error)
{
    const sunder_type *open = sunder_type_parse(&arena, "list(t0)", error);
    const sunder_type *inputs[] = {sunder_list_type(&arena, &sunder_int_type), open, open};
    const sunder_term *term = sunder_term_parse(&arena, text, error);
    assert_non_null(term);
    return sunder_term_infer(&arena, term, inputs, SUNDER_LENGTH(inputs), error);
}

static void check_inferred(const char *text, const char *expected)
{
    sunder_error error;
    const sunder_type *type = infer(text, &error);
    assert_string_equal(type ? sunder_type_text(&arena, type) : error.message, expected);
}

static const char *repeat(const char *opening, int times, const char *middle, const char *closing)
{
    sunder_buffer text = {0};
    for (int i = 0; i < times; i++)
        sunder_buffer_text(&text, opening);
    sunder_buffer_text(&text, middle);
    for (int i = 0; i < times; i++)
        sunder_buffer_text(&text, closing);
    const char *copy = sunder_arena_string(&arena, text.items, text.count);
    free(text.items);
    return copy;
}

TEST(types_print_as_they_parse)
{
    check_type(" list ( int )->bool ", "list(int) -> bool");
    check_type("(t0 -> t1) -> (list(t0) -> list(t1))", "(t0 -> t1) -> list(t0) -> list(t1)");
}

TEST(bad_types_are_located)
{
    check_bad_type("", "text:1:1: expected a type");
    check_bad_type("int -> integer", "text:1:8: expected a type");
    check_bad_type("list[int]", "text:1:5: expected '('");
    check_bad_type("list(int", "text:1:9: expected ')'");
    check_bad_type("int, int", "text:1:4: expected '->'");
    check_bad_type(repeat("(", 100000, "int", ")"), "text:1:66: the type nests deeper");
}

TEST(terms_print_as_they_parse)
{
    check_term("( TAKE\n-3 ; why not\n var12 )", "(TAKE -3 var12)");
    check_term("(if true empty empty)", "(if true empty empty)");
    check_term("(lambda (a b) (lambda (a) (- a b)))", "(lambda (x0 x1) (lambda (x2) (- x2 x1)))");
    check_term("(let ((a 1) (f (lambda (b) b))) (f a))",
               "(let ((x0 1) (x1 (lambda (x0) x0))) (x1 x0))");
}

TEST(bad_terms_are_located)
{
    check_bad_term(" ", "text:1:1: expected a program");
    check_bad_term("(SORT\n  (sorted var0))", "text:2:4: unknown name 'sorted'");
    check_bad_term("(SORT var0", "text:1:1: this '(' is never closed");
    check_bad_term("(SORT var0))", "text:1:12: this ')' closes nothing");
    check_bad_term("SORT var0", "text:1:6: text after the program");
    check_bad_term("(SORT\xc2\xa0var0)", "text:1:6: this is a no-break space");
    check_bad_term("()", "text:1:1: expected a function");
    check_bad_term("9223372036854775808", "text:1:1: 9223372036854775808 does not fit");
    check_bad_term("(lambda x x)", "text:1:1: expected (lambda");
    check_bad_term("(lambda (1) 1)", "text:1:10: expected a name");
    check_bad_term("(lambda (a b c d e f g h i) a)", "text:1:9: a lambda takes at most 8");
    check_bad_term("(let (x 1) x)", "text:1:7: expected a name and its term");
    check_bad_term("(let ((x 1) (y x)) y)", "text:1:16: unknown name 'x'");
    check_bad_term("(+ (let ((x 1)) x) x)", "text:1:20: unknown name 'x'");
    check_bad_term(repeat("(", 100000, "", ")"), "text:1:1001: parentheses nest deeper");
}

TEST(types_are_inferred)
{
    check_inferred("(map range var0)", "list(list(int))");
    check_inferred("(lambda (f g x) (f (g x)))", "(t0 -> t1) -> (t2 -> t0) -> t2 -> t1");
    check_inferred("(cons var1 empty)", "list(list(t0))");
    check_inferred("(if (car var1) (SUM var2) 0)", "int");
}

TEST(type_errors_name_the_argument)
{
    check_inferred("(TAKE var0 1)",
                   "argument 1 of TAKE must be int, not list(int), in (TAKE var0 1)");
    check_inferred("(SUM var0 1)", "SUM takes 1 argument, not 2, in (SUM var0 1)");
    check_inferred("(var0 1)", "var0 is list(int), not a function, in (var0 1)");
    check_inferred("var3", "the program uses var3 but is given 3 inputs");
    check_inferred("(lambda (x) (cons x x))",
                   "argument 2 of cons must be list(t0), not t0, in (cons x0 x0)");
    check_inferred("(let ((f car)) (f (f (cons var0 empty))))",
                   "argument 1 of x0 must be list(list(int)), not list(int), in "
                   "(x0 (x0 (cons var0 empty)))");
}

TEST(exponential_types_are_refused)
{
    check_inferred(repeat("((lambda (x f) (f x x)) ", 60, "0", ")"),
                   "the program's types are too large to check");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(types_print_as_they_parse),
        cmocka_unit_test(bad_types_are_located),
        cmocka_unit_test(terms_print_as_they_parse),
        cmocka_unit_test(bad_terms_are_located),
        cmocka_unit_test(types_are_inferred),
        cmocka_unit_test(type_errors_name_the_argument),
        cmocka_unit_test(exponential_types_are_refused),
    };
    const int failed = cmocka_run_group_tests(tests, NULL, NULL);
    sunder_arena_release(&arena);
    return failed;
}
