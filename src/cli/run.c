/* sunder run: one program on one set of inputs, by the plain interpreter. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "cli/output.h"
#include "lang/infer.h"
#include "lang/interpret.h"
#include "task/json.h"

typedef struct call {
    const sunder_term *program;
    sunder_value inputs[SUNDER_MAX_INPUTS];
    const sunder_type *input_types[SUNDER_MAX_INPUTS];
    uint32_t input_count;
    const sunder_type *result_type;
    sunder_arena arena;
} call;

static bool has_primitive(const sunder_dsl *dsl, const sunder_primitive *primitive)
{
    for (uint32_t i = 0; i < dsl->count; i++) {
        const sunder_term *term = dsl->entries[i].term;
        if (term->kind == SUNDER_TERM_PRIMITIVE && term->primitive == primitive)
            return true;
    }
    return false;
}

static bool keeps_to(const sunder_dsl *dsl, const sunder_term *term, sunder_error *error)
{
    if (term->kind == SUNDER_TERM_PRIMITIVE && !has_primitive(dsl, term->primitive))
        return sunder_fail(error, "program: %s is not in the DSL %s", term->primitive->name,
                           dsl->name);
    for (uint32_t i = 0; i < term->count; i++)
        if (!keeps_to(dsl, term->children[i], error))
            return false;
    return true;
}

static bool read_program(call *self, const char *text, const char *dsl_name, sunder_error *error)
{
    self->program = sunder_term_parse(&self->arena, text, error);
    if (!self->program)
        return sunder_fail_in(error, "program");
    if (!dsl_name)
        return true;
    sunder_dsl *dsl = sunder_dsl_load(dsl_name, error);
    if (!dsl)
        return false;
    const bool kept = keeps_to(dsl, self->program, error);
    sunder_dsl_free(dsl);
    return kept;
}

/* The shell takes a string's quotes away unless they are quoted too. */
static bool fail_on_input(size_t index, const char *text, sunder_error *error)
{
    char name[32];
    snprintf(name, sizeof name, "input var%zu", index);
    if (!strchr("\"[{-0123456789", *text) || *text == '\0') {
        const sunder_error cause = *error;
        sunder_fail(error, "%s; a string is written '\"text\"'", cause.message);
        error->line = cause.line;
        error->column = cause.column;
    }
    return sunder_fail_in(error, name);
}

static bool read_inputs(call *self, const char *const *texts, size_t count, sunder_error *error)
{
    if (count > SUNDER_MAX_INPUTS)
        return sunder_fail(error, "a program takes at most %d inputs", SUNDER_MAX_INPUTS);
    self->input_count = (uint32_t)count;
    for (size_t i = 0; i < count; i++)
        if (!sunder_value_parse(&self->arena, texts[i], &self->inputs[i], &self->input_types[i],
                                error))
            return fail_on_input(i, texts[i], error);
    return true;
}

static bool check_types(call *self, sunder_error *error)
{
    const sunder_type *type =
        sunder_term_infer(&self->arena, self->program, self->input_types, self->input_count, error);
    if (!type)
        return sunder_fail_in(error, "program");
    self->result_type = type;
    while (type->kind == SUNDER_TYPE_LIST)
        type = type->element;
    return type->kind != SUNDER_TYPE_FUNCTION ||
           sunder_fail(error, "program: its value holds a function, so an argument is missing; "
                              "the inputs are var0, var1, ...");
}

static sunder_exit evaluate(call *self, int64_t max_steps)
{
    sunder_machine machine = {.arena = &self->arena, .steps = max_steps};
    sunder_value result;
    if (!sunder_evaluate(&machine, self->program, self->inputs, &result)) {
        if (machine.steps < 0)
            sunder_say("the program is undefined: it needs more than %" PRId64 " steps", max_steps);
        else
            sunder_say("the program is undefined on these inputs");
        return SUNDER_EXIT_NO_ANSWER;
    }
    if (!sunder_value_fits(self->result_type, result, SUNDER_STEP_LIMIT)) {
        sunder_say("the value is too large to print: it has more than %d items", SUNDER_STEP_LIMIT);
        return SUNDER_EXIT_TROUBLE;
    }
    sunder_buffer text = {0};
    sunder_value_print(&text, self->result_type, result);
    sunder_buffer_text(&text, "\n");
    return sunder_print(&text);
}

static sunder_exit run(const sunder_invocation *invocation, sunder_world *world)
{
    (void)world;
    const sunder_settings *settings = &invocation->options.settings;
    const char *const *operands = invocation->operands.items;
    const int64_t max_steps =
        settings->search.max_steps ? settings->search.max_steps : SUNDER_STEP_LIMIT;
    call self = {0};
    sunder_error error;
    const bool valid = read_program(&self, operands[0], settings->dsl, &error) &&
                       read_inputs(&self, operands + 1, invocation->operands.count - 1, &error) &&
                       check_types(&self, &error);
    const sunder_exit status = valid ? evaluate(&self, max_steps) : sunder_complain(&error);
    sunder_arena_release(&self.arena);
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
