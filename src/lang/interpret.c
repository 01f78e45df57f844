#include "lang/interpret.h"

#include <assert.h>

/* The values of the bound names, the nearest last. Scopes live on the stack, so that a call
 * allocates nothing; a lambda takes a copy of all that it can see. */
typedef struct sunder_scope {
    const struct sunder_scope *outer;
    const sunder_value *inputs;
    const sunder_value *values;
    uint32_t count;
} sunder_scope;

enum {
    CLOSURE_STEPS = sizeof(sunder_closure) / sizeof(sunder_value),
    SCOPE_STEPS = sizeof(sunder_scope) / sizeof(sunder_value),
};

static bool evaluate_compound(sunder_machine *machine, const sunder_term *term,
                              const sunder_scope *scope, sunder_value *result);

static inline sunder_value look_up(const sunder_scope *scope, uint32_t index)
{
    while (index >= scope->count) {
        index -= scope->count;
        scope = scope->outer;
        assert(scope);
    }
    return scope->values[scope->count - 1 - index];
}

static inline bool evaluate(sunder_machine *machine, const sunder_term *term,
                            const sunder_scope *scope, sunder_value *result)
{
    switch (term->kind) {
    case SUNDER_TERM_LITERAL:
        *result = term->literal.value;
        return true;
    case SUNDER_TERM_INPUT:
        *result = scope->inputs[term->index];
        return true;
    case SUNDER_TERM_BOUND:
        *result = look_up(scope, term->index);
        return true;
    default:
        return sunder_leave(machine, sunder_enter(machine) &&
                                         evaluate_compound(machine, term, scope, result));
    }
}

static inline bool evaluate_all(sunder_machine *machine, const sunder_term *const *terms,
                                uint32_t count, const sunder_scope *scope, sunder_value *results)
{
    for (uint32_t i = 0; i < count; i++)
        if (!evaluate(machine, terms[i], scope, &results[i]))
            return false;
    return true;
}

/* A closure like `function`, with these arguments in place of its own. */
static bool make_closure(sunder_machine *machine, const sunder_closure *function,
                         const sunder_value *arguments, uint32_t count, sunder_value *result)
{
    *result = sunder_partial(machine->arena, function->primitive, arguments, count);
    sunder_closure *closure = (sunder_closure *)result->closure;
    closure->lambda = function->lambda;
    closure->scope = function->scope;
    return sunder_spend(machine, CLOSURE_STEPS + count);
}

static bool evaluate_lambda(sunder_machine *machine, const sunder_term *term,
                            const sunder_scope *scope, sunder_value *result)
{
    uint32_t count = 0;
    for (const sunder_scope *part = scope; part; part = part->outer)
        count += part->count;
    if (!sunder_spend(machine, SCOPE_STEPS + count))
        return false;
    sunder_value *values = SUNDER_ARENA_NEW(machine->arena, sunder_value, count);
    sunder_scope *copy = SUNDER_ARENA_NEW(machine->arena, sunder_scope, 1);
    *copy = (sunder_scope){.inputs = scope->inputs, .values = values, .count = count};
    for (const sunder_scope *part = scope; part; part = part->outer)
        for (uint32_t i = part->count; i-- > 0;)
            values[--count] = part->values[i];
    return make_closure(machine, &(sunder_closure){.lambda = term, .scope = copy}, NULL, 0, result);
}

static bool evaluate_let(sunder_machine *machine, const sunder_term *term,
                         const sunder_scope *scope, sunder_value *result)
{
    const uint32_t count = term->count - 1;
    if (!sunder_spend(machine, count))
        return false;
    sunder_value *values = SUNDER_ARENA_NEW(machine->arena, sunder_value, count);
    const sunder_scope inner = {scope, scope->inputs, values, count};
    return evaluate_all(machine, term->children, count, scope, values) &&
           evaluate(machine, term->children[count], &inner, result);
}

/* Gives a primitive at most as many arguments as it takes. */
static bool evaluate_primitive(sunder_machine *machine, const sunder_primitive *primitive,
                               const sunder_term *const *terms, uint32_t count,
                               const sunder_scope *scope, sunder_value *result)
{
    sunder_value arguments[SUNDER_MAX_ARITY];
    if (primitive->conditional && count == 3)
        return evaluate(machine, terms[0], scope, &arguments[0]) &&
               evaluate(machine, terms[arguments[0].integer ? 1 : 2], scope, result);
    if (!evaluate_all(machine, terms, count, scope, arguments))
        return false;
    if (count == primitive->arity)
        return sunder_apply(primitive, machine, arguments, result);
    *result = sunder_partial(machine->arena, primitive, arguments, count);
    return sunder_spend(machine, CLOSURE_STEPS + count);
}

static bool evaluate_application(sunder_machine *machine, const sunder_term *term,
                                 const sunder_scope *scope, sunder_value *result)
{
    const sunder_term *function = term->children[0];
    if (function->kind == SUNDER_TERM_PRIMITIVE && term->count - 1 <= function->primitive->arity)
        return evaluate_primitive(machine, function->primitive, term->children + 1, term->count - 1,
                                  scope, result);
    if (!evaluate(machine, function, scope, result))
        return false;
    for (uint32_t done = 1; done < term->count; done += SUNDER_MAX_ARITY) {
        sunder_value arguments[SUNDER_MAX_ARITY];
        const uint32_t count = SUNDER_MIN(term->count - done, SUNDER_MAX_ARITY);
        if (!evaluate_all(machine, term->children + done, count, scope, arguments) ||
            !sunder_call(machine, *result, arguments, count, result))
            return false;
    }
    return true;
}

static bool evaluate_compound(sunder_machine *machine, const sunder_term *term,
                              const sunder_scope *scope, sunder_value *result)
{
    switch (term->kind) {
    case SUNDER_TERM_PRIMITIVE:
        return evaluate_primitive(machine, term->primitive, NULL, 0, scope, result);
    case SUNDER_TERM_LAMBDA:
        return evaluate_lambda(machine, term, scope, result);
    case SUNDER_TERM_LET:
        return evaluate_let(machine, term, scope, result);
    default:
        return evaluate_application(machine, term, scope, result);
    }
}

bool sunder_evaluate(sunder_machine *machine, const sunder_term *term, const sunder_value *inputs,
                     sunder_value *result)
{
    return evaluate(machine, term, &(sunder_scope){.inputs = inputs}, result);
}

/* Runs a function on all the arguments that it takes. */
static bool run(sunder_machine *machine, const sunder_closure *function,
                const sunder_value *arguments, uint32_t count, sunder_value *result)
{
    if (function->primitive)
        return sunder_apply(function->primitive, machine, arguments, result);
    const sunder_scope scope = {function->scope, function->scope->inputs, arguments, count};
    return evaluate(machine, function->lambda->children[0], &scope, result);
}

bool sunder_call(sunder_machine *machine, sunder_value function, const sunder_value *arguments,
                 uint32_t count, sunder_value *result)
{
    while (count > 0) {
        const sunder_closure *closure = function.closure;
        const uint32_t arity =
            closure->primitive ? closure->primitive->arity : closure->lambda->parameters;
        assert(arity <= SUNDER_MAX_ARITY);
        sunder_value all[SUNDER_MAX_ARITY];
        uint32_t given = 0;
        for (; given < closure->count; given++)
            all[given] = closure->arguments[given];
        for (; given < arity && count > 0; count--)
            all[given++] = *arguments++;
        if (given < arity)
            return make_closure(machine, closure, all, given, result);
        const bool defined = sunder_enter(machine) && run(machine, closure, all, arity, &function);
        if (!sunder_leave(machine, defined))
            return false;
    }
    *result = function;
    return true;
}
