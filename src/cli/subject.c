#include "cli/subject.h"

#include "cli/output.h"
#include "guide/guidance.h"
#include "guide/sketch/sketch.h"
#include "suite/reader.h"
#include "task/completions.h"

/* `*sketched` gets the grammar if the planner does not own it. */
static bool compile(sunder_subject *subject, sunder_planner *planner, sunder_grammar **sketched,
                    sunder_arena *arena, sunder_error *error)
{
    const sunder_settings *settings = &subject->options->settings;
    const sunder_type *type = sunder_type_parse(arena, subject->options->type, error);
    if (!type)
        return sunder_fail_in(error, "--type");
    subject->dsl =
        settings->dsl ? settings->dsl : sunder_sketches_dsl(&settings->sketches, planner, type);
    if (settings->sketches.count)
        subject->grammar = *sketched = sunder_sketch_dsl_grammar(
            planner, subject->dsl, &(sunder_examples){.type = type}, settings, false, error);
    else
        subject->grammar =
            sunder_planner_grammar(planner, subject->dsl, type, settings, false, error);
    return subject->grammar != NULL;
}

static bool check_no_type(const sunder_invocation *invocation, sunder_error *error)
{
    return !sunder_invocation_gives(invocation, "type") ||
           sunder_fail(error, "--type does not apply to a SyGuS file, which has its own");
}

/* The grammar of the one task that the operands name. Release with sunder_grammar_free. */
static sunder_grammar *read_own(const sunder_invocation *invocation, sunder_error *error)
{
    sunder_reader *reader =
        sunder_reader_new(invocation->operands.items, invocation->operands.count);
    sunder_reading first;
    sunder_reading second = {0};
    sunder_grammar *grammar = NULL;
    sunder_reader_next(reader, &first);
    if (!first.task)
        *error = first.error;
    else if (!first.task->grammar || sunder_reader_next(reader, &second))
        sunder_fail(error, "%s takes one SyGuS file, or else --dsl and --type",
                    invocation->command->name);
    else if (check_no_type(invocation, error))
        grammar = sunder_sketch_own_grammar(first.task, &invocation->options.settings, error);
    sunder_task_free(first.task);
    sunder_task_free(second.task);
    sunder_reader_free(reader);
    return grammar;
}

/* Hands over the grammar as --proposals weigh it, if they do. */
static sunder_exit use_weighed(sunder_subject subject,
                               sunder_exit (*use)(const sunder_subject *subject))
{
    const sunder_options *options = subject.options;
    sunder_arena arena = {0};
    sunder_completions completions = {0};
    sunder_guidance guidance = {0};
    sunder_error error;
    const bool read = (!options->proposals ||
                       sunder_completions_read(options->proposals, &arena, &completions, &error)) &&
                      sunder_guidance_follow(&guidance, completions, &options->settings, &error);
    sunder_guided guided = {0};
    if (guidance.completions.count > 0) {
        guided =
            sunder_guidance_weigh(&guidance, &(sunder_problem){.grammar = subject.grammar,
                                                               .settings.method = SUNDER_HEAP});
        subject.grammar = guided.grammar;
    }
    const sunder_exit status = read ? use(&subject) : sunder_complain(&error);
    sunder_guided_release(&guided);
    sunder_arena_release(&arena);
    return status;
}

static sunder_exit with_own_grammar(const sunder_invocation *invocation,
                                    sunder_exit (*use)(const sunder_subject *subject))
{
    sunder_error error;
    sunder_grammar *grammar = read_own(invocation, &error);
    const sunder_subject subject = {&invocation->options, SUNDER_OWN_DSL, grammar};
    const sunder_exit status = grammar ? use_weighed(subject, use) : sunder_complain(&error);
    sunder_grammar_free(grammar);
    return status;
}

sunder_exit sunder_with_subject(const sunder_invocation *invocation,
                                sunder_exit (*use)(const sunder_subject *subject))
{
    if (invocation->operands.count > 0)
        return with_own_grammar(invocation, use);
    sunder_subject subject = {.options = &invocation->options};
    sunder_planner *planner = sunder_planner_new();
    sunder_grammar *sketched = NULL;
    sunder_arena arena = {0};
    sunder_error error;
    const sunder_exit status = compile(&subject, planner, &sketched, &arena, &error)
                                   ? use_weighed(subject, use)
                                   : sunder_complain(&error);
    sunder_grammar_free(sketched);
    sunder_planner_free(planner);
    sunder_arena_release(&arena);
    return status;
}
