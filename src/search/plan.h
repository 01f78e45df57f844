/* From a user's settings to a grammar and its shares. */
#pragma once

#include "grammar/split.h"
#include "task/settings.h"
#include "task/task.h"

/* The depth for a search that needs a finite grammar, when neither user nor DSL gives a bound. */
#define SUNDER_SQRT_DEPTH 6

/* Keeps the DSLs, weights and the last few grammars, so that a suite loads each once. */
typedef struct sunder_planner sunder_planner;

sunder_planner *sunder_planner_new(void);
void sunder_planner_free(sunder_planner *planner);

/* From now on its name stands for this DSL, which must outlive the planner. */
void sunder_planner_lend(sunder_planner *planner, const sunder_dsl *dsl);

/* Valid as long as the planner. NULL on failure. */
const sunder_dsl *sunder_planner_dsl(sunder_planner *planner, const char *name,
                                     sunder_error *error);

/* The grammar that `settings` ask for, on the DSL `dsl`; valid until the next call. It ignores
 * settings.bounds.no_repetition: the DSL's marks hold unless pruning is off or `by_equivalence`
 * does their job. `by_equivalence` also decides `every_typing`. NULL on failure. */
const sunder_grammar *sunder_planner_grammar(sunder_planner *planner, const char *dsl,
                                             const sunder_type *type,
                                             const sunder_settings *settings, bool by_equivalence,
                                             sunder_error *error);
/* The same for the examples' type, with the constants that the DSL mines from them. */
const sunder_grammar *sunder_planner_grammar_for(sunder_planner *planner, const char *dsl,
                                                 const sunder_examples *examples,
                                                 const sunder_settings *settings,
                                                 bool by_equivalence, sunder_error *error);

/* The same for a DSL that has its constants already. It may differ from others of its name in
 * nothing else. */
const sunder_grammar *sunder_planner_compile(sunder_planner *planner, const sunder_dsl *dsl,
                                             const sunder_type *type,
                                             const sunder_settings *settings, bool by_equivalence,
                                             sunder_error *error);

/* What results give as the DSL of a task that has its own grammar. */
#define SUNDER_OWN_DSL "sygus"

/* A task's own grammar within the bounds of `settings`. NULL if that fails, or if they ask for a
 * DSL or weights. Release with sunder_grammar_free. */
sunder_grammar *sunder_plan_own_grammar(const sunder_grammar *own, const sunder_settings *settings,
                                        sunder_error *error);

/* The prefixes of `count` shares. NULL where there is no need: for one share, or by levels. */
sunder_split *sunder_plan_split(const sunder_grammar *grammar, const sunder_settings *settings,
                                uint32_t count);
