/* sunder run: one program on one set of inputs, by the plain interpreter. */
#include "cli/output.h"
#include "task/call.h"

static sunder_exit evaluate(const sunder_invocation *invocation, const sunder_dsl *dsl)
{
    const sunder_call_text call = {
        .program = invocation->operands.items[0],
        .inputs = invocation->operands.items + 1,
        .input_count = invocation->operands.count - 1,
        .dsl = dsl,
        .max_steps = invocation->options.settings.search.max_steps,
    };
    sunder_buffer text = {0};
    sunder_error error;
    const sunder_call_status status = sunder_call_evaluate(&call, &text, &error);
    if (status == SUNDER_CALL_RETURNED) {
        sunder_buffer_text(&text, "\n");
        return sunder_print(&text);
    }
    sunder_complain(&error);
    return status == SUNDER_CALL_UNDEFINED ? SUNDER_EXIT_NO_ANSWER : SUNDER_EXIT_TROUBLE;
}

static sunder_exit run(const sunder_invocation *invocation, sunder_world *world)
{
    (void)world;
    const char *dsl_name = invocation->options.settings.dsl;
    if (!dsl_name)
        return evaluate(invocation, NULL);
    sunder_error error;
    sunder_dsl *dsl = sunder_dsl_load(dsl_name, &error);
    if (!dsl)
        return sunder_complain(&error);
    const sunder_exit status = evaluate(invocation, dsl);
    sunder_dsl_free(dsl);
    return status;
}

const sunder_command sunder_run_command = {
    .name = "run",
    .bit = SUNDER_RUN,
    .operands = "PROGRAM [INPUT...]",
    .summary = "Evaluate a program on JSON values",
    .example = "'(TAKE var0 (SORT var1))' 2 '[5, -1, 3]'",
    .lead = run,
};
