/* A solver's examples. They are kept as text, so that the reader of task files judges them. */
#include <stdio.h>
#include <stdlib.h>

#include "api/c_locale.h"
#include "api/solver.h"
#include "base/file.h"
#include "base/json_document.h"
#include "task/json.h"
#include "task/sygus/sygus.h"

#define TASK_NAME "task"

void sunder_solver_clear(sunder_solver *solver)
{
    free(solver->examples.items);
    free(solver->task);
    solver->examples = (sunder_buffer){0};
    solver->task = NULL;
}

/* Only a text that is one whole value may be pasted among others. */
static bool add_value(sunder_buffer *out, const char *text, const char *name, sunder_error *error)
{
    sunder_document document;
    text = sunder_accept_text(text, error);
    if (!text || !sunder_document_parse(text, &document, error))
        return sunder_fail_in(error, name);
    cJSON_Delete(document.root);
    sunder_buffer_text(out, text);
    return true;
}

static bool write_example(sunder_buffer *out, const char *const *inputs, size_t count,
                          const char *output, sunder_error *error)
{
    sunder_buffer_text(out, "{\"inputs\":[");
    for (size_t i = 0; i < count; i++) {
        char name[32];
        snprintf(name, sizeof name, "input %zu", i + 1);
        sunder_buffer_text(out, i ? "," : "");
        if (!add_value(out, inputs[i], name, error))
            return false;
    }
    sunder_buffer_text(out, "],\"output\":");
    if (!add_value(out, output, "output", error))
        return false;
    sunder_buffer_text(out, "}");
    return true;
}

bool sunder_solver_add_example(sunder_solver *solver, const char *const *inputs, size_t count,
                               const char *output, sunder_error *error)
{
    SUNDER_USE_C_LOCALE;
    if (solver->task)
        return sunder_fail(error, "the solver has a whole task; call sunder_solver_clear first");
    sunder_buffer example = {0};
    const bool valid = write_example(&example, inputs, count, output, error);
    if (valid)
        sunder_buffer_format(&solver->examples, "%s%s", solver->examples.count ? "," : "",
                             example.items);
    free(example.items);
    return valid;
}

static sunder_task *parse_task(const char *text, sunder_error *error)
{
    return sunder_looks_like_sygus(text) ? sunder_sygus_parse(text, TASK_NAME, error)
                                         : sunder_task_parse(text, TASK_NAME, NULL, error);
}

bool sunder_solver_set_task(sunder_solver *solver, const char *text, sunder_error *error)
{
    SUNDER_USE_C_LOCALE;
    text = sunder_accept_text(text, error);
    sunder_task *task = text ? parse_task(text, error) : NULL;
    if (!task)
        return false;
    sunder_task_free(task);
    sunder_solver_clear(solver);
    solver->task = sunder_copy_string(text);
    return true;
}

sunder_task *sunder_solver_task(const sunder_solver *solver, sunder_error *error)
{
    if (solver->task)
        return parse_task(solver->task, error);
    sunder_buffer text = {0};
    sunder_buffer_format(&text, "{\"examples\":[%s]}",
                         solver->examples.count ? solver->examples.items : "");
    sunder_task *task = parse_task(text.items, error);
    free(text.items);
    if (!task) /* The caller never saw that text. */
        error->line = error->column = 0;
    return task;
}
