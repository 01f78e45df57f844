#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "sunder/sunder.h"
#include "tasks.h"
#include "testing.h"

static sunder_error error;

static int new_solver(void **state)
{
    *state = sunder_solver_new();
    return 0;
}

static int free_solver(void **state)
{
    sunder_solver_free(*state);
    return 0;
}

static bool add(sunder_solver *solver, const char *input, const char *output)
{
    return sunder_solver_add_example(solver, &input, 1, output, &error);
}

static void assert_refused(bool accepted, const char *cause)
{
    assert_false(accepted);
    if (!strstr(error.message, cause))
        fail_msg("'%s' lacks '%s'", error.message, cause);
}

static sunder_outcome *solve(const sunder_solver *solver, sunder_status expected)
{
    sunder_outcome *outcome = sunder_solver_solve(solver, NULL, NULL, &error);
    if (!outcome)
        fail_msg("%s", error.message);
    assert_int_equal(sunder_outcome_status(outcome), expected);
    return outcome;
}

static void assert_solved_by(const sunder_solver *solver, const char *program)
{
    sunder_outcome *outcome = solve(solver, SUNDER_SOLVED);
    assert_string_equal(sunder_outcome_program(outcome, 0), program);
    sunder_outcome_free(outcome);
}

static void assert_value(const sunder_solver *solver, const char *program, const char *input,
                         const char *expected)
{
    char *value = NULL;
    assert_true(sunder_solver_evaluate(solver, program, &input, 1, &value, &error));
    if (expected)
        assert_string_equal(value, expected);
    else
        assert_null(value);
    free(value);
}

static void test_examples_narrow_the_answer(void **state)
{
    assert_true(sunder_solver_load_dsl(*state, "deepcoder", &error));
    assert_true(add(*state, "[1, 2]", "[1, 2]"));
    assert_solved_by(*state, "var0");
    assert_true(add(*state, "[3, 1, 2]", "[1, 2, 3]"));
    assert_solved_by(*state, "(SORT var0)");
    assert_true(add(*state, "[1, 2]", "[]"));
    sunder_outcome *outcome = solve(*state, SUNDER_CONTRADICTORY);
    assert_non_null(strstr(sunder_outcome_message(outcome), "examples 1 and 3"));
    assert_int_equal(sunder_outcome_count(outcome), 0);
    sunder_outcome_free(outcome);
}

static void test_solutions_come_cheapest_first(void **state)
{
    assert_true(sunder_solver_set_task(*state, EVENS, &error));
    assert_true(sunder_solver_set(*state, "dsl", "deepcoder", &error));
    assert_true(sunder_solver_set(*state, "solutions", "3", &error));
    assert_true(sunder_solver_set(*state, "no-prune", NULL, &error));
    sunder_outcome *outcome = solve(*state, SUNDER_SOLVED);
    assert_int_equal(sunder_outcome_count(outcome), 3);
    for (size_t i = 0; i < 3; i++)
        assert_value(*state, sunder_outcome_program(outcome, i), "[2, 3, 4, 7, -6]", "[2, 4, -6]");
    assert_true(sunder_outcome_cost(outcome, 0) < sunder_outcome_cost(outcome, 2));
    assert_null(sunder_outcome_program(outcome, 3));
    assert_true(isnan(sunder_outcome_cost(outcome, SIZE_MAX)));
    sunder_outcome_free(outcome);
}

static void test_a_dsl_from_text_outranks_its_namesake(void **state)
{
    const char *text = "\xef\xbb\xbf(primitives REVERSE SORT)\r\n(define total SUM)";
    assert_true(sunder_solver_parse_dsl(*state, "dreamcoder", text, &error));
    assert_false(sunder_solver_parse_dsl(*state, "bad", "\n(primitives SROT)", &error));
    assert_int_equal(error.line, 2);
    assert_refused(sunder_solver_load_dsl(*state, "no-such.dsl", &error), "no-such.dsl");
    assert_true(add(*state, "[1, 3, 2]", "[3, 2, 1]"));
    assert_solved_by(*state, "(REVERSE (SORT var0))");
    char *value = NULL;
    assert_true(sunder_solver_evaluate(*state, "(total var0)", &(const char *){"[1, 2]"}, 1, &value,
                                       &error));
    assert_string_equal(value, "3");
    free(value);
}

static void test_sygus(void **state)
{
    assert_true(sunder_solver_set_task(
        *state,
        "(set-logic LIA) (synth-fun f ((x Int)) Int ((S Int)) ((S Int (x (+ S S)))))"
        "(constraint (= (f 3) 6)) (check-synth)",
        &error));
    assert_solved_by(*state, "(+ x x)");
}

static void test_limits_and_cancelling(void **state)
{
    assert_true(sunder_solver_set_task(*state, HOPELESS, &error));
    for (int steps = 0; steps < 4; steps++) {
        int left = steps;
        sunder_outcome *outcome = sunder_solver_solve(*state, count_down, &left, &error);
        assert_int_equal(sunder_outcome_status(outcome), SUNDER_INTERRUPTED);
        assert_int_equal(left, -1);
        sunder_outcome_free(outcome);
    }
    assert_true(sunder_solver_set(*state, "timeout", "0.01", &error));
    sunder_outcome_free(solve(*state, SUNDER_TIMEOUT));
    assert_true(sunder_solver_set(*state, "timeout", "0", &error));
    assert_true(sunder_solver_set(*state, "max-programs", "1000", &error));
    assert_refused(sunder_solver_set(*state, "max-programs", "0", &error), "whole number");
    sunder_outcome_free(solve(*state, SUNDER_LIMIT));
}

static void test_sketches_add_up_until_removed(void **state)
{
    assert_true(sunder_solver_load_dsl(*state, "deepcoder", &error));
    assert_true(add(*state, "[3, 1, 2]", "[3, 1, 2]"));
    assert_refused(sunder_solver_set(*state, "sketch", "(SORT", &error), "never closed");
    assert_true(sunder_solver_set(*state, "sketch", "(REVERSE (REVERSE ?))", &error));
    assert_true(sunder_solver_set(*state, "sketch", "(SORT var0)", &error));
    assert_solved_by(*state, "(REVERSE (REVERSE var0))");
    assert_true(sunder_solver_set(*state, "sketch", NULL, &error));
    assert_solved_by(*state, "var0");
}

static void test_evaluation(void **state)
{
    assert_value(*state, "(HEAD var0)", "[9223372036854775807]", "9223372036854775807");
    assert_value(*state, "(HEAD var0)", "[]", NULL);
    assert_refused(false, "undefined");
    char *value = NULL;
    assert_refused(sunder_solver_evaluate(*state, "(HEAD", NULL, 0, &value, &error), "program:1");
    assert_null(value);
}

static void test_bad_input(void **state)
{
    assert_refused(sunder_solver_solve(*state, NULL, NULL, &error), "at least one example");
    assert_refused(sunder_solver_set(*state, "--timeout", "1", &error), "dashes");
    assert_refused(sunder_solver_set(*state, "timeout", NULL, &error), "needs a value");
    assert_refused(sunder_solver_set(*state, "no-prune", "1", &error), "takes no value");
    assert_refused(sunder_solver_set(*state, "output", "file", &error), "command only");
    assert_refused(add(*state, "1, 2", "3"), "input 1:1:2");
    assert_refused(add(*state, "1", ""), "output");
    assert_refused(add(*state, "\"\xff\"", "1"), "UTF-8");
    assert_false(sunder_solver_set_task(*state, "{\n\"examples\": 3}", &error));
    assert_int_equal(error.line, 2);

    assert_true(add(*state, "[1]", "1"));
    assert_true(add(*state, "true", "1"));
    assert_refused(sunder_solver_solve(*state, NULL, NULL, &error), "example 2: input 1");
    assert_true(sunder_solver_set_task(*state, EVENS, &error));
    assert_refused(add(*state, "[1]", "[]"), "sunder_solver_clear");
    assert_true(sunder_solver_set(*state, "weights", "no-such.json", &error));
    assert_refused(sunder_solver_solve(*state, NULL, NULL, &error), "no-such.json");
}

/* Returns the programs that it finds, one after another. */
static void *solve_several(void *dsl)
{
    char *programs = calloc(1, 4096);
    sunder_error own;
    sunder_solver *solver = sunder_solver_new();
    sunder_solver_load_dsl(solver, dsl, &own);
    static const char *const outputs[] = {"[2, 8, 3, 5]", "18", "[8, 2]", "[10, 6, 16, 4]", "4"};
    for (size_t i = 0; i < sizeof outputs / sizeof *outputs; i++) {
        sunder_solver_clear(solver);
        sunder_solver_add_example(solver, &(const char *){"[5, 3, 8, 2]"}, 1, outputs[i], &own);
        sunder_solver_set(solver, "max-programs", "20000", &own);
        sunder_outcome *outcome = sunder_solver_solve(solver, NULL, NULL, &own);
        const char *program = sunder_outcome_program(outcome, 0);
        strncat(programs, program ? program : "none", 512);
        sunder_outcome_free(outcome);
    }
    sunder_solver_free(solver);
    return programs;
}

static void test_threads_find_what_one_does(void **state)
{
    (void)state;
    char *dsls[] = {"deepcoder", "dreamcoder", "deepcoder", "dreamcoder"};
    pthread_t threads[4];
    for (size_t i = 0; i < 4; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, solve_several, dsls[i]), 0);
    for (size_t i = 0; i < 4; i++) {
        char *alone = solve_several(dsls[i]);
        void *together = NULL;
        pthread_join(threads[i], &together);
        assert_non_null(strstr(alone, "var0"));
        assert_string_equal(together, alone);
        free(together);
        free(alone);
    }
}

static void test_proposals_from_a_file(void **state)
{
    static const char text[] = "[\"So: (REVERSE (SORT (REVERSE var0)))\"]";
    char path[] = "/tmp/sunder-proposals-XXXXXX";
    const int file = mkstemp(path);
    assert_int_equal(write(file, text, strlen(text)), strlen(text));
    close(file);
    assert_true(sunder_solver_load_dsl(*state, "deepcoder", &error));
    assert_true(add(*state, "[1, 3, 2]", "[3, 2, 1]"));
    assert_true(sunder_solver_set(*state, "proposals", path, &error));
    assert_solved_by(*state, "(REVERSE (SORT (REVERSE var0)))");
    unlink(path);
    assert_refused(sunder_solver_solve(*state, NULL, NULL, &error) != NULL, path);
}

static void test_a_dsl_given_anew_replaces_the_kept_grammars(void **state)
{
    assert_true(add(*state, "[3, 2, 1]", "[1, 2, 3]"));
    assert_true(sunder_solver_parse_dsl(*state, "own", "(primitives SORT)", &error));
    assert_solved_by(*state, "(SORT var0)");
    assert_true(sunder_solver_parse_dsl(*state, "own", "(primitives REVERSE)", &error));
    assert_solved_by(*state, "(REVERSE var0)");
}

#define WITH_SOLVER(test) cmocka_unit_test_setup_teardown(test, new_solver, free_solver)

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_SOLVER(test_examples_narrow_the_answer),
        WITH_SOLVER(test_solutions_come_cheapest_first),
        WITH_SOLVER(test_a_dsl_from_text_outranks_its_namesake),
        WITH_SOLVER(test_a_dsl_given_anew_replaces_the_kept_grammars),
        WITH_SOLVER(test_sygus),
        WITH_SOLVER(test_proposals_from_a_file),
        WITH_SOLVER(test_limits_and_cancelling),
        WITH_SOLVER(test_sketches_add_up_until_removed),
        WITH_SOLVER(test_evaluation),
        WITH_SOLVER(test_bad_input),
        cmocka_unit_test(test_threads_find_what_one_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
