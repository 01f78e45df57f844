/* Where statements run: a task's examples, its givens and its target. */
#pragma once

#include "guide/steps/state.h"
#include "task/task.h"

typedef struct sunder_bench {
    const sunder_toolkit *toolkit;
    uint32_t example_count;
    int64_t steps; /* that a statement may take on one example */
    uint64_t work; /* of the statements that it has run, in rough nanoseconds */
    sunder_datum target;
    sunder_datum *givens; /* without those that are undefined on an example */
    uint32_t given_count;
} sunder_bench;

/* Borrows the toolkit, the examples' values and the givens' terms. It has no encodings yet. */
sunder_bench sunder_bench_make(const sunder_toolkit *toolkit, const sunder_example *examples,
                               uint32_t example_count, const sunder_given *givens,
                               uint32_t given_count, int64_t steps, sunder_arena *arena);

/* The state before any statement. */
sunder_state sunder_bench_start(const sunder_bench *bench);

/* Runs an action on every example. Returns false if it is undefined on one. The result may share
 * memory with the arguments. */
bool sunder_bench_apply(sunder_bench *bench, const sunder_action *action,
                        const sunder_datum *const *arguments, sunder_arena *arena,
                        sunder_datum *made);
bool sunder_bench_play(sunder_bench *bench, const sunder_state *state, const sunder_step_move *move,
                       sunder_arena *arena, sunder_datum *made);
