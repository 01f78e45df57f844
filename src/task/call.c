#include "task/call.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "lang/infer.h"
#include "lang/interpret.h"
#include "task/json.h"

typedef struct evaluation {
    sunder_listing source;
    const sunder_term *program;
    sunder_value inputs[SUNDER_MAX_INPUTS];
    const sunder_type *input_types[SUNDER_MAX_INPUTS];
    uint32_t input_count;
    const sunder_type *result_type;
    sunder_arena arena;
} evaluation;

static bool read_program(evaluation *self, const char *text, const sunder_dsl *dsl,
                         sunder_error *error)
{
    self->source = (sunder_listing){.text = text, .vocabulary = dsl ? &dsl->vocabulary : NULL};
    self->program = sunder_program_read(&self->arena, &self->source, error);
    return self->program || sunder_fail_in(error, "program");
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

static bool read_inputs(evaluation *self, const char *const *texts, size_t count,
                        sunder_error *error)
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

static bool check_types(evaluation *self, sunder_error *error)
{
    const sunder_type *type = sunder_listing_infer(&self->arena, &self->source, self->program,
                                                   self->input_types, self->input_count, error);
    if (!type)
        return sunder_fail_in(error, "program");
    self->result_type = type;
    while (type->kind == SUNDER_TYPE_LIST)
        type = type->element;
    return type->kind != SUNDER_TYPE_FUNCTION ||
           sunder_fail(error, "program: its value holds a function, so an argument is missing; "
                              "the inputs are var0, var1, ...");
}

static sunder_call_status evaluate(evaluation *self, int64_t max_steps, sunder_buffer *value,
                                   sunder_error *error)
{
    sunder_machine machine = {.arena = &self->arena, .steps = max_steps};
    sunder_value result;
    if (!sunder_evaluate(&machine, self->program, self->inputs, &result)) {
        if (machine.steps < 0)
            sunder_fail(error, "the program is undefined: it needs more than %" PRId64 " steps",
                        max_steps);
        else
            sunder_fail(error, "the program is undefined on these inputs");
        return SUNDER_CALL_UNDEFINED;
    }
    if (!sunder_value_fits(self->result_type, result, SUNDER_STEP_LIMIT)) {
        sunder_fail(error, "the value is too large to print: it has more than %d items",
                    SUNDER_STEP_LIMIT);
        return SUNDER_CALL_REFUSED;
    }
    sunder_value_print(value, self->result_type, result);
    return SUNDER_CALL_RETURNED;
}

sunder_call_status sunder_call_evaluate(const sunder_call_text *call, sunder_buffer *value,
                                        sunder_error *error)
{
    const int64_t max_steps = call->max_steps ? call->max_steps : SUNDER_STEP_LIMIT;
    evaluation self = {0};
    const bool valid = read_program(&self, call->program, call->dsl, error) &&
                       read_inputs(&self, call->inputs, call->input_count, error) &&
                       check_types(&self, error);
    const sunder_call_status status =
        valid ? evaluate(&self, max_steps, value, error) : SUNDER_CALL_REFUSED;
    free(self.source.calls.items);
    sunder_arena_release(&self.arena);
    return status;
}
