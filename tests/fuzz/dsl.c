/* A DSL file, and a shallow grammar of it. */
#include "harness.h"
#include "search/plan.h"

static void compile(const sunder_dsl *dsl)
{
    sunder_task *task = list_task();
    sunder_planner *planner = sunder_planner_new();
    sunder_settings settings = usual_settings();
    settings.bounds = (sunder_bounds){.depth = 2, .size = 4, .type_size = 1};
    sunder_error error = {0};
    sunder_planner_lend(planner, dsl);
    const sunder_grammar *grammar =
        sunder_planner_grammar_for(planner, dsl->name, &task->examples, &settings, false, &error);
    if (explained(grammar, &error))
        check_grammar(grammar);
    sunder_planner_free(planner);
    sunder_task_free(task);
}

void fuzz(const char *text, size_t size)
{
    (void)size;
    sunder_error error = {0};
    text = sunder_accept_text(text, &error);
    sunder_dsl *dsl = text ? sunder_dsl_parse("input", text, &error) : NULL;
    if (explained(dsl, &error))
        compile(dsl);
    sunder_dsl_free(dsl);
}
