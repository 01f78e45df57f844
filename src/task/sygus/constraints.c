#include "task/sygus/constraints.h"

#include "task/sygus/terms.h"

static bool calls_goal(const sunder_script *script, const sunder_expression *term)
{
    return sunder_same_name(term->count > 0 ? term->items : term, &script->goal->items[1]);
}

/* Leaves the output to the caller, who finds the example last in the script. */
static bool add_example(sunder_script *script, const sunder_expression *call)
{
    const sunder_sygus_signature *signature = &script->signature;
    const size_t given = call->count > 0 ? call->count - 1 : 0;
    if (given != signature->arity)
        return SUNDER_REFUSE(script, call, "%s takes %u argument%s, not %zu",
                             sunder_leading_atom(call), signature->arity,
                             signature->arity == 1 ? "" : "s", given);
    if (script->examples.count == SUNDER_MAX_EXAMPLES)
        return SUNDER_REFUSE(script, call, "there are more examples than the limit of %d",
                             SUNDER_MAX_EXAMPLES);
    sunder_arena *arena = &script->task->arena;
    sunder_value *inputs = SUNDER_ARENA_NEW(arena, sunder_value, given);
    SUNDER_PUSH(&script->examples, (sunder_example){.inputs = inputs});
    for (uint32_t i = 0; i < given; i++)
        if (!sunder_script_value(script, &call->items[i + 1],
                                 sunder_type_parameter(signature->type, i), arena, &inputs[i]))
            return false;
    return true;
}

static sunder_value *last_output(sunder_script *script)
{
    return &script->examples.items[script->examples.count - 1].output;
}

static bool add_equation(sunder_script *script, const sunder_expression *call,
                         const sunder_expression *output)
{
    return add_example(script, call) &&
           sunder_script_value(script, output, sunder_type_result(script->signature.type),
                               &script->task->arena, last_output(script));
}

static bool add_truth(sunder_script *script, const sunder_expression *call, bool truth)
{
    if (!add_example(script, call))
        return false;
    last_output(script)->integer = truth;
    return sunder_script_expect(script, call, &sunder_bool_type,
                                sunder_type_result(script->signature.type));
}

static bool read_formula(sunder_script *script, const sunder_expression *formula)
{
    const sunder_expression *items = formula->items;
    if (formula->count == 3 && sunder_expression_starts_with(formula, "="))
        for (size_t side = 1; side <= 2; side++)
            if (calls_goal(script, &items[side]))
                return add_equation(script, &items[side], &items[3 - side]);
    if (calls_goal(script, formula))
        return add_truth(script, formula, true);
    if (formula->count == 2 && sunder_expression_starts_with(formula, "not") &&
        calls_goal(script, &items[1]))
        return add_truth(script, &items[1], false);
    if (formula->count > 1 && sunder_expression_starts_with(formula, "!"))
        return read_formula(script, &items[1]);
    if (!sunder_expression_starts_with(formula, "and"))
        return SUNDER_REFUSE(script, formula,
                             "only examples are supported as a specification, such as "
                             "(= (%s ...) ...), and this constraint with '%s' is not one",
                             script->goal->items[1].atom, sunder_leading_atom(formula));
    for (size_t i = 1; i < formula->count; i++)
        if (!read_formula(script, &items[i]))
            return false;
    return true;
}

bool sunder_script_constrain(sunder_script *script, const sunder_expression *command)
{
    if (!script->goal)
        return SUNDER_REFUSE(script, command, "this constraint comes before any synth-fun");
    return read_formula(script, &command->items[1]);
}
