/* Sketches: programs with holes, which restrict a grammar to their completions. */
#pragma once

#include "search/plan.h"

/* Whether each is one S-expression. The rest depends on the task. */
bool sunder_sketches_check(const sunder_sketches *sketches, sunder_error *error);

/* The greatest among them. A hole is a leaf, of size 1 and depth 1. */
typedef struct sunder_extent {
    uint32_t size;
    uint32_t depth;
} sunder_extent;

sunder_extent sunder_sketches_extent(const sunder_sketches *sketches);

/* The usual DSL for `type`, unless another built-in one has more of the sketches' primitives. */
const char *sunder_sketches_dsl(const sunder_sketches *sketches, sunder_planner *planner,
                                const sunder_type *type);

/* The next two are sunder_planner_grammar_for and sunder_plan_own_grammar, for the completions of
 * settings->sketches. They return NULL on failure. Release with sunder_grammar_free. */

/* There must be a sketch. Its literals count as constants of the DSL. */
sunder_grammar *sunder_sketch_dsl_grammar(sunder_planner *planner, const char *dsl,
                                          const sunder_examples *examples,
                                          const sunder_settings *settings, bool by_equivalence,
                                          sunder_error *error);
/* For a SyGuS task. Without a sketch, all its programs stay. */
sunder_grammar *sunder_sketch_own_grammar(const sunder_task *task, const sunder_settings *settings,
                                          sunder_error *error);
