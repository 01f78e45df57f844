/* sunder redundancies: terms that others can replace, as constraints to review. */
#include "cli/output.h"
#include "constraint/discover.h"

static sunder_exit show_redundancies(const sunder_invocation *invocation, sunder_world *world)
{
    (void)world;
    const sunder_settings *settings = &invocation->options.settings;
    sunder_error error;
    sunder_dsl *dsl = NULL;
    if (settings->dsl)
        dsl = sunder_dsl_load(settings->dsl, &error);
    else
        sunder_fail(&error, "name the language with --dsl");
    if (!dsl)
        return sunder_complain(&error);
    sunder_buffer text = {0};
    sunder_buffer_text(&text, "; These held on generated inputs, which is no proof.\n");
    sunder_discover_redundancies(dsl, settings->search.seed, &text);
    sunder_dsl_free(dsl);
    return sunder_print(&text);
}

const sunder_command sunder_redundancies_command = {
    .name = "redundancies",
    .bit = SUNDER_REDUNDANCIES,
    .summary = "Test a DSL for terms that others can replace",
    .example = "--dsl deepcoder",
    .lead = show_redundancies,
};
