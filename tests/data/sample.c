#include "guide/data/sample.h"

#include <stdlib.h>
#include <string.h>

#include "task/json.h"
#include "testing.h"

/* What comes of a solution to a task that doubles [1, 2]. */
typedef struct outcome {
    char text[256]; /* the error, or the program that the grammar derives, or nothing */
    uint32_t statements;
} outcome;

static outcome learn_from(const char *language, const char *solution)
{
    sunder_error error;
    sunder_buffer text = {0};
    sunder_buffer_format(
        &text, "{\"examples\": [{\"inputs\": [[1, 2]], \"output\": [2, 4]}], \"solution\": %s}",
        solution);
    sunder_task *task = sunder_task_parse(text.items, "doubles", NULL, &error);
    assert_non_null(task);
    sunder_dsl *dsl = sunder_dsl_load(language, &error);
    sunder_planner *planner = sunder_planner_new();
    sunder_derivation derivation = {0};
    sunder_sample sample = {0};
    text.count = 0;
    if (sunder_sample_of_task(task, dsl, &task->arena, &sample, &error)) {
        const sunder_grammar *grammar =
            sunder_sample_derive(&sample, dsl, planner, false, &derivation);
        if (grammar)
            sunder_term_print(&text, sunder_grammar_term(grammar, derivation.items, &task->arena));
    } else {
        sunder_buffer_text(&text, error.message);
    }
    outcome result = {.statements = sample.statement_count};
    memcpy(result.text, text.items, SUNDER_MIN(text.count, sizeof result.text - 1));
    free(text.items);
    free(derivation.items);
    sunder_planner_free(planner);
    sunder_dsl_free(dsl);
    sunder_task_free(task);
    return result;
}

static void expect(const char *language, const char *solution, const char *text,
                   uint32_t statements)
{
    const outcome result = learn_from(language, solution);
    assert_string_equal(result.text, text);
    assert_int_equal(result.statements, statements);
}

TEST(lambdas_and_lets_are_derived)
{
    expect("dreamcoder", "\"(map (lambda (a) (+ a a)) var0)\"",
           "(map (lambda (x0) (+ x0 x0)) var0)", 0);
    expect("dreamcoder", "\"(let ((f *) (n 2)) (map (lambda (a) (let ((b a)) (f n b))) var0))\"",
           "(map (lambda (x0) (* 2 x0)) var0)", 0);
    expect("dreamcoder", "\"(fold var0 empty (lambda (a b) (cons (* 2 a) b)))\"",
           "(fold var0 empty (lambda (x0 x1) (cons (* 2 x0) x1)))", 0);
}

TEST(equal_calls_are_one_statement)
{
    static const char tree[] = "(ZIPWITH[+] (SORT var0) (SORT var0))";
    expect("deepcoder", "\"(let ((a (SORT var0))) (ZIPWITH[+] a a))\"", tree, 2);
    expect("deepcoder", "\"(ZIPWITH[+] (SORT var0) (SORT var0))\"", tree, 2);
}

TEST(the_grammar_may_lack_a_solution)
{
    expect("dreamcoder", "\"(MAP[*2] var0)\"", "", 1);
    expect("dreamcoder", "\"(map (lambda (a) (+ a (min 77 a))) var0)\"", "", 0);
    expect("dreamcoder", "\"((lambda (a) (map (* 2) a)) var0)\"", "", 0);
}

TEST(a_let_that_doubles_at_each_step_is_not_written_out)
{
    sunder_buffer text = {0};
    sunder_buffer_text(&text, "\"(let ((a (MAP[*2] var0))) ");
    for (int i = 0; i < 60; i++)
        sunder_buffer_text(&text, "(let ((a (ZIPWITH[max] a a))) ");
    sunder_buffer_text(&text, "a");
    for (int i = 0; i <= 60; i++)
        sunder_buffer_text(&text, ")");
    sunder_buffer_text(&text, "\"");
    expect("deepcoder", text.items, "", 61);
    free(text.items);
}

TEST(a_bad_solution_is_refused)
{
    static const char *const cases[][2] = {
        {"null", "needs a \"solution\""},     {"7", "needs a \"solution\""},
        {"\"(SORT var0\"", "\"solution\":1"}, {"\"(SORT var1)\"", "var1"},
        {"\"(SUM var0)\"", "it gives int"},   {"\"(SORT var0)\"", "fits only 0 of the 1"},
    };
    for (size_t i = 0; i < SUNDER_LENGTH(cases); i++) {
        const outcome result = learn_from("deepcoder", cases[i][0]);
        assert_non_null(strstr(result.text, cases[i][1]));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lambdas_and_lets_are_derived),
        cmocka_unit_test(equal_calls_are_one_statement),
        cmocka_unit_test(the_grammar_may_lack_a_solution),
        cmocka_unit_test(a_let_that_doubles_at_each_step_is_not_written_out),
        cmocka_unit_test(a_bad_solution_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
