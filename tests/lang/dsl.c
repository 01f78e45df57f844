#include <stdlib.h>
#include <string.h>

#include "lang/dsl.h"
#include "testing.h"

static void check_embedded(const char *name, uint32_t count, uint32_t marked)
{
    sunder_error error;
    sunder_dsl *dsl = sunder_dsl_load(name, &error);
    assert_non_null(dsl);
    assert_true(sunder_dsl_is_embedded(name));
    assert_int_equal(dsl->count, count);
    for (uint32_t i = 0; i < count; i++) {
        const sunder_dsl_entry *entry = &dsl->entries[i];
        marked -= entry->no_repetition;
        if (entry->term->kind == SUNDER_TERM_PRIMITIVE)
            assert_int_equal(sunder_type_arity(entry->type), entry->term->primitive->arity);
    }
    assert_int_equal(marked, 0);
    sunder_dsl_free(dsl);
}

static void check_refused(const char *text, int line, int column, const char *cause)
{
    sunder_error error;
    assert_null(sunder_dsl_parse("bad", text, &error));
    assert_non_null(strstr(error.message, cause));
    assert_int_equal(error.line, line);
    assert_int_equal(error.column, column);
}

static void check_default(const char *type, const char *name)
{
    sunder_arena arena = {0};
    sunder_error error;
    assert_string_equal(sunder_dsl_default(sunder_type_parse(&arena, type, &error)), name);
    sunder_arena_release(&arena);
}

TEST(the_dsls_are_embedded)
{
    check_embedded("deepcoder", 39, 6);
    check_embedded("dreamcoder", 34, 0);
    check_embedded("list", 90, 6);
    check_embedded("strings", 84, 14);
}

TEST(sections_come_in_any_order)
{
    sunder_error error;
    sunder_dsl *dsl = sunder_dsl_parse(
        "mine", "(no-repetition not) (constants -07 true) (type-size 3) (primitives not)", &error);
    assert_non_null(dsl);
    assert_int_equal(dsl->count, 3);
    assert_int_equal(dsl->type_size, 3);
    assert_string_equal(dsl->entries[0].name, "-7");
    assert_int_equal(dsl->entries[1].type->kind, SUNDER_TYPE_BOOL);
    assert_true(dsl->entries[2].no_repetition);
    sunder_dsl_free(dsl);
}

TEST(bad_dsls_are_located)
{
    check_refused("; nothing", 1, 1, "no primitives");
    check_refused("(primitives SORT\n  SROT)", 2, 3,
                  "unknown primitive 'SROT'; did you mean 'SORT'?");
    check_refused("(primitives shuffle)", 1, 13, "unknown primitive 'shuffle'");
    check_refused("(include list) (lambdas)", 1, 16, "as in (lambdas 2)");
    check_refused("(primitives SORT SORT)", 1, 18, "twice");
    check_refused("(primitives 1)", 1, 13, "(constants ...)");
    check_refused("(primitives (SORT))", 1, 13, "unexpected '('");
    check_refused("(constants 1.5)", 1, 12, "not '1.5'");
    check_refused("(primitive SORT)", 1, 1, "unknown directive 'primitive'");
    check_refused("(primitives SUM) (no-repetition SORT)", 1, 33, "'SORT' is not among");
    check_refused("(primitives SUM) (outermost 1)", 1, 29, "'1' is not among");
    check_refused("(primitives SUM) (weights 2 SUM)", 1, 27, "as in (4 SORT inputs)");
    check_refused("(primitives SUM) (weights (nan SUM))", 1, 28, "a weight is a number");
    check_refused("(primitives SUM) (weights (2 (SUM)))", 1, 30, "'(SUM)' is not in");
    check_refused("(primitives SUM) (weights (2 SORT))", 1, 30, "'SORT' is not in this DSL");
    check_refused("(constants 7) (weights (2 7) (3 07))", 1, 33, "two weights");
    check_refused("(mine (bool 2))", 1, 7, "(string N) or (int N)");
    check_refused("(mine (int 101))", 1, 12, "from 0 to 100");
    check_refused("(type-size 0)", 1, 12, "from 1 to");
    check_refused("(type-size 1 2)", 1, 14, "twice");

    sunder_error error;
    assert_null(sunder_dsl_load("deep-coder", &error));
    assert_non_null(strstr(error.message, "unknown DSL 'deep-coder'"));
}

/* Of the last entry. */
static void check_entry(const char *text, const char *name, const char *type)
{
    sunder_error error;
    sunder_dsl *dsl = sunder_dsl_parse("own", text, &error);
    assert_non_null(dsl);
    const sunder_dsl_entry *entry = &dsl->entries[dsl->count - 1];
    assert_string_equal(entry->name, name);
    assert_string_equal(sunder_type_text(&dsl->arena, entry->type), type);
    if (entry->term->kind == SUNDER_TERM_PRIMITIVE)
        assert_int_equal(entry->term->primitive->arity, sunder_type_arity(entry->type));
    assert_non_null(sunder_dsl_program(dsl, name, &dsl->arena, &error));
    sunder_dsl_free(dsl);
}

TEST(definitions_and_constants_get_their_types)
{
    check_entry("(define (twice f x) (f (f x)))", "twice", "(t0 -> t0) -> t0 -> t0");
    check_entry("(define up (+ 1))", "up", "int -> int");
    check_entry("(define (id x) x) (define (f a) (id (not (id a))))", "f", "bool -> bool");
    check_entry("(define (first v) : list(int) -> int ; why\n (car v))", "first",
                "list(int) -> int");
    check_entry("(define digits (range 10))", "digits", "list(int)");
    check_entry("(constants (list (list) (list 01 2)))", "(list (list) (list 1 2))",
                "list(list(int))");
}

TEST(bad_definitions_are_told_in_their_own_words)
{
    check_refused("(define (f marks)\n  (map (lambda (m) (+ m true)) marks))", 2, 25,
                  "argument 2 of + must be int, not bool, in (+ m true)");
    check_refused("(define (f n) (f n))", 1, 16, "unknown name 'f'");
    check_refused("(define (f n) var0)", 1, 15, "unknown name 'var0'");
    check_refused("(define (f n n) n)", 1, 14, "two parameters");
    check_refused("(define x0 1)", 1, 9, "cannot be a name");
    check_refused("(define () 1)", 1, 9, "cannot be a name");
    check_refused("(define f)", 1, 1, "expected (define");
    check_refused("(define (f n) : t0 -> t0 (+ n 1))", 1, 17, "makes it int -> int");
    check_refused("(define (f n) : int ->\n nit n)", 2, 2, "expected a type");
    check_refused("(primitives SORT) (define SORT 1)", 1, 27, "already has");
    check_refused("(constants (list 1 true))", 1, 20, "type differs");
    check_refused("(constants (list))", 1, 12, "written empty");
    check_refused("(include own.dsl)", 1, 10, "only built-in");
}

TEST(definitions_cannot_double_without_end)
{
    sunder_buffer text = {0};
    sunder_buffer_text(&text, "(define (f0 x) x)");
    for (int i = 1; i < 60; i++)
        sunder_buffer_format(&text, "\n(define (f%d x) (f%d (f%d x)))", i, i - 1, i - 1);
    check_refused(text.items, 11, 10, "size limit");
    free(text.items);
}

TEST(a_dsl_overrules_those_that_it_includes)
{
    sunder_error error;
    sunder_dsl *base = sunder_dsl_load("strings", &error);
    sunder_dsl *dsl =
        sunder_dsl_parse("own",
                         "(weights (7 inputs)) (mine (string 0)) (include strings strings)"
                         "(define helper 1) (omit helper 1)",
                         &error);
    assert_non_null(dsl);
    assert_int_equal(dsl->count, base->count - 1);
    assert_true(dsl->input_weight == 7 && dsl->mined_weight == base->mined_weight);
    assert_int_equal(dsl->mined_strings, 0);
    assert_non_null(sunder_dsl_program(dsl, "helper", &dsl->arena, &error));
    sunder_dsl_free(dsl);
    sunder_dsl_free(base);
}

TEST(the_default_follows_the_type)
{
    check_default("int -> list(int) -> int", "list");
    check_default("int -> list(int)", "list");
    check_default("list(int) -> list(string)", "strings");
    check_default("list(int) -> bool", "list");
    check_default("list(int) -> list(list(int)) -> int", "list");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_dsls_are_embedded),
        cmocka_unit_test(sections_come_in_any_order),
        cmocka_unit_test(bad_dsls_are_located),
        cmocka_unit_test(definitions_and_constants_get_their_types),
        cmocka_unit_test(bad_definitions_are_told_in_their_own_words),
        cmocka_unit_test(definitions_cannot_double_without_end),
        cmocka_unit_test(a_dsl_overrules_those_that_it_includes),
        cmocka_unit_test(the_default_follows_the_type),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
