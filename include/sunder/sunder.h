/* Finds programs from examples. Values are JSON texts and programs are S-expressions, as in the
 * sunder command, whose answers this library gives.
 *
 * Arguments are copied. A function with an `error` fills it in when it fails, and then leaves the
 * solver as it was. Threads may use different handles at once. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "sunder/error.h"
#include "sunder/status.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A language, options and examples. */
typedef struct sunder_solver sunder_solver;
/* What one search found. It does not depend on its solver. */
typedef struct sunder_outcome sunder_outcome;

/* Such as "0.1.0". */
const char *sunder_version(void);

/* Runs a shared object's code, and gives every solver its primitives, its types and a DSL of its
 * name, for good. No other thread may use the library meanwhile. */
bool sunder_add_plugin(const char *path, sunder_error *error);

sunder_solver *sunder_solver_new(void);
/* Takes NULL too. */
void sunder_solver_free(sunder_solver *solver);

/* A built-in DSL or, failing that, a file. Without one, the examples' types choose the DSL. */
bool sunder_solver_load_dsl(sunder_solver *solver, const char *name_or_path, sunder_error *error);
/* `name` stands for it in messages and records. */
bool sunder_solver_parse_dsl(sunder_solver *solver, const char *name, const char *text,
                             sunder_error *error);

/* An option of `sunder solve` that concerns the search, without its dashes: "timeout" and "2.5",
 * say. `value` is NULL for an option that takes none. Each "sketch" adds one, and NULL
 * removes them all. */
bool sunder_solver_set(sunder_solver *solver, const char *option, const char *value,
                       sunder_error *error);

/* Whether the examples agree on their types is checked when they are solved. */
bool sunder_solver_add_example(sunder_solver *solver, const char *const *inputs, size_t count,
                               const char *output, sunder_error *error);
/* A whole task, in JSON or SyGuS, in place of the examples so far. None can be added to it. */
bool sunder_solver_set_task(sunder_solver *solver, const char *text, sunder_error *error);
/* Forgets the examples or the task. */
void sunder_solver_clear(sunder_solver *solver);

/* Asked between steps of the search, in the thread that searches. True ends it as interrupted. It
 * must not use the solver. */
typedef bool sunder_cancel(void *context);

/* Searches in the calling thread. `cancel` may be NULL. Returns NULL after bad input, so no outcome
 * has the status SUNDER_ERROR. Release with sunder_outcome_free. */
sunder_outcome *sunder_solver_solve(const sunder_solver *solver, sunder_cancel *cancel,
                                    void *context, sunder_error *error);

/* Sets `*value` to the program's value on the inputs, to be released with free, or to NULL where
 * the program is undefined; `error` then says why. Returns false after bad input. */
bool sunder_solver_evaluate(const sunder_solver *solver, const char *program,
                            const char *const *inputs, size_t count, char **value,
                            sunder_error *error);

/* Takes NULL too. The texts below last until then. */
void sunder_outcome_free(sunder_outcome *outcome);
sunder_status sunder_outcome_status(const sunder_outcome *outcome);
/* The contradiction or the limit that was met; else NULL. */
const char *sunder_outcome_message(const sunder_outcome *outcome);
/* Of programs that fit: 0 unless solved, and above 1 only with the option "solutions". */
size_t sunder_outcome_count(const sunder_outcome *outcome);
/* The cheapest is at 0. NULL past the last. */
const char *sunder_outcome_program(const sunder_outcome *outcome, size_t index);
/* -log2 of that program's probability. NaN past the last. */
double sunder_outcome_cost(const sunder_outcome *outcome, size_t index);
/* All that is known, as the line that `sunder solve --json` prints. */
const char *sunder_outcome_record(const sunder_outcome *outcome);

#ifdef __cplusplus
}
#endif
