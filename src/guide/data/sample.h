/* A task together with a program that solves it: what networks learn from. */
#pragma once

#include "guide/data/statements.h"
#include "search/plan.h"
#include "task/task.h"

typedef struct sunder_variable {
    const sunder_type *type;
    const sunder_value *values; /* by example; defined in each */
} sunder_variable;

typedef struct sunder_sample {
    sunder_examples examples;
    const sunder_term *solution;
    /* The solution as a straight line, whose last statement gives the output. There are no
     * statements where it passes functions around, nor in a generated tree unless they are asked
     * for. */
    const sunder_statement *statements;
    uint32_t statement_count;
    const sunder_variable *variables;
} sunder_sample;

/* Gives a sample that has only examples and a solution its statements, if it has any. */
void sunder_sample_add_statements(sunder_sample *sample, sunder_arena *arena);

/* The sample of a task that has a `solution`. It borrows from the task and the DSL, and keeps the
 * rest in `arena`. Fails if there is no solution, or it is ill typed or misses an example. */
bool sunder_sample_of_task(const sunder_task *task, const sunder_dsl *dsl, sunder_arena *arena,
                           sunder_sample *sample, sunder_error *error);

/* The grammar that `solve` gives these examples, mined constants included: that of bucket search
 * if `by_equivalence`, else that of --no-prune. It is valid until the planner's next call. Replaces
 * `derivation` with the solution's, each `let` written out. NULL if the grammar has none. The DSL
 * is lent to the planner. */
const sunder_grammar *sunder_sample_derive(const sunder_sample *sample, const sunder_dsl *dsl,
                                           sunder_planner *planner, bool by_equivalence,
                                           sunder_derivation *derivation);
