/* A solver's language and options. */
#include "api/solver.h"

#include <stdlib.h>
#include <string.h>

#include "api/c_locale.h"
#include "base/file.h"
#include "lang/plugin/load.h"
#include "lang/plugin/registry.h"
#include "task/call.h"

const char *sunder_version(void)
{
    return SUNDER_VERSION;
}

bool sunder_add_plugin(const char *path, sunder_error *error)
{
    return sunder_plugin_load(path, error);
}

uint64_t sunder_private_plugins_digest(void)
{
    return sunder_plugins_digest();
}

/* Whatever names a file reads it afresh, in case it has been edited. */
static void renew_workshop(sunder_solver *solver)
{
    sunder_workshop_release(solver->workshop);
    *solver->workshop = (sunder_workshop){.planner = sunder_planner_new()};
    sunder_planner_lend(solver->workshop->planner, solver->dsl);
}

sunder_solver *sunder_solver_new(void)
{
    SUNDER_USE_C_LOCALE;
    sunder_solver *solver = SUNDER_NEW(sunder_solver, 1);
    solver->options = sunder_options_initial(SUNDER_SOLVE);
    solver->workshop = SUNDER_NEW(sunder_workshop, 1);
    renew_workshop(solver);
    return solver;
}

void sunder_solver_free(sunder_solver *solver)
{
    if (!solver)
        return;
    sunder_solver_clear(solver);
    sunder_workshop_release(solver->workshop);
    free(solver->workshop);
    sunder_dsl_free(solver->dsl);
    sunder_arena_release(&solver->arena);
    free(solver);
}

static bool adopt_dsl(sunder_solver *solver, sunder_dsl *dsl)
{
    if (!dsl)
        return false;
    sunder_dsl_free(solver->dsl);
    solver->dsl = dsl;
    solver->options.settings.dsl = dsl->name;
    renew_workshop(solver);
    return true;
}

bool sunder_solver_load_dsl(sunder_solver *solver, const char *name_or_path, sunder_error *error)
{
    SUNDER_USE_C_LOCALE;
    return adopt_dsl(solver, sunder_dsl_load(name_or_path, error));
}

bool sunder_solver_parse_dsl(sunder_solver *solver, const char *name, const char *text,
                             sunder_error *error)
{
    SUNDER_USE_C_LOCALE;
    text = sunder_accept_text(text, error);
    return text && adopt_dsl(solver, sunder_dsl_parse(name, text, error));
}

bool sunder_solver_set(sunder_solver *solver, const char *option, const char *value,
                       sunder_error *error)
{
    SUNDER_USE_C_LOCALE;
    const sunder_option *known = sunder_option_find(option, strlen(option));
    if (!known)
        return sunder_fail(error, "unknown option '%s'%s", option,
                           *option == '-' ? "; leave out the dashes" : "");
    if (known->kind == SUNDER_OPTION_PLUGIN)
        return sunder_fail(error, "a plug-in is loaded with sunder_add_plugin");
    if (!sunder_option_is_per_task(known) && known->offset != offsetof(sunder_options, proposals))
        return sunder_fail(error, "--%s is for the command only", option);
    if (known->kind == SUNDER_OPTION_SKETCH && !value) {
        solver->options.settings.sketches.count = 0;
        return true;
    }
    if (!value != !known->placeholder)
        return sunder_fail(error, "--%s %s", option, value ? "takes no value" : "needs a value");
    if (known->offset == offsetof(sunder_options, settings.dsl))
        return sunder_solver_load_dsl(solver, value, error);

    if (value && (known->kind == SUNDER_OPTION_TEXT || known->kind == SUNDER_OPTION_SOURCE ||
                  known->kind == SUNDER_OPTION_SKETCH))
        value = sunder_arena_string(&solver->arena, value, strlen(value));
    sunder_options changed = solver->options;
    if (!sunder_option_set(known, &changed, value, error))
        return false;
    solver->options = changed;
    if (known->kind == SUNDER_OPTION_SOURCE)
        renew_workshop(solver);
    return true;
}

bool sunder_solver_evaluate(const sunder_solver *solver, const char *program,
                            const char *const *inputs, size_t count, char **value,
                            sunder_error *error)
{
    SUNDER_USE_C_LOCALE;
    const sunder_call_text call = {
        .program = program,
        .inputs = inputs,
        .input_count = count,
        .dsl = solver->dsl,
        .max_steps = solver->options.settings.search.max_steps,
    };
    sunder_buffer text = {0};
    const sunder_call_status status = sunder_call_evaluate(&call, &text, error);
    *value = text.items;
    return status != SUNDER_CALL_REFUSED;
}
