/* Learns a program from three examples, and runs it on a fourth input.
 *
 *   cc client.c $(pkg-config --cflags --libs sunder)
 */
#include <stdio.h>
#include <stdlib.h>
#include <sunder/sunder.h>

static const struct {
    const char *input, *output;
} examples[] = {
    {"[3, 1, 2]", "[6, 4, 2]"},
    {"[0, 7, -4, 5]", "[14, 10, 0, -8]"},
    {"[1, 9]", "[18, 2]"},
};

static bool describe_task(sunder_solver *solver, sunder_error *error)
{
    for (size_t i = 0; i < sizeof examples / sizeof *examples; i++)
        if (!sunder_solver_add_example(solver, &examples[i].input, 1, examples[i].output, error))
            return false;
    return sunder_solver_load_dsl(solver, "deepcoder", error) &&
           sunder_solver_set(solver, "timeout", "10", error);
}

static bool try_out(const sunder_solver *solver, const sunder_outcome *outcome, sunder_error *error)
{
    printf("%s\n", sunder_status_name(sunder_outcome_status(outcome)));
    const char *program = sunder_outcome_program(outcome, 0);
    if (!program)
        return true;
    const char *input = "[10, 30, 20]";
    char *value = NULL;
    if (!sunder_solver_evaluate(solver, program, &input, 1, &value, error))
        return false;
    printf("%s on %s is %s\n", program, input, value ? value : "undefined");
    free(value);
    return true;
}

int main(void)
{
    sunder_error error;
    sunder_solver *solver = sunder_solver_new();
    sunder_outcome *outcome =
        describe_task(solver, &error) ? sunder_solver_solve(solver, NULL, NULL, &error) : NULL;
    const bool done = outcome && try_out(solver, outcome, &error);
    if (!done)
        fprintf(stderr, "%s\n", error.message);
    sunder_outcome_free(outcome);
    sunder_solver_free(solver);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
