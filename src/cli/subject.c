#include "cli/subject.h"

#include "cli/output.h"
#include "search/plan.h"

static bool compile(sunder_subject *subject, sunder_planner *planner, sunder_arena *arena,
                    sunder_error *error)
{
    const sunder_settings *settings = &subject->options->settings;
    const sunder_type *type = sunder_type_parse(arena, subject->options->type, error);
    if (!type)
        return sunder_fail_in(error, "--type");
    subject->dsl = settings->dsl ? settings->dsl : sunder_dsl_default(type);
    subject->grammar = sunder_planner_grammar(planner, subject->dsl, type, settings, false, error);
    return subject->grammar != NULL;
}

sunder_exit sunder_with_subject(const sunder_options *options,
                                sunder_exit (*use)(const sunder_subject *subject))
{
    sunder_subject subject = {.options = options};
    sunder_planner *planner = sunder_planner_new();
    sunder_arena arena = {0};
    sunder_error error;
    const sunder_exit status =
        compile(&subject, planner, &arena, &error) ? use(&subject) : sunder_complain(&error);
    sunder_planner_free(planner);
    sunder_arena_release(&arena);
    return status;
}
