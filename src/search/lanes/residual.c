#include "search/lanes/residual.h"

#include <string.h>

#include "base/random.h"
#include "search/lanes/identities.h"

/* To those who call it, a lambda is a primitive that has no argument yet. */
typedef struct function {
    sunder_primitive primitive;
    const sunder_residual *lambda;
    const sunder_value *outer; /* the names that it reaches, the nearest last */
} function;

enum {
    FUNCTION_STEPS = sizeof(sunder_closure) / sizeof(sunder_value)
};

const sunder_form *sunder_form_make(const sunder_grammar *grammar, const sunder_rule *rule,
                                    sunder_arena *arena)
{
    const sunder_term *head = rule->head;
    sunder_form *form = SUNDER_ARENA_NEW(arena, sunder_form, 1);
    *form = (sunder_form){.kind = head->kind, .arity = rule->arity};
    if (head->kind == SUNDER_TERM_PRIMITIVE)
        form->primitive = head->primitive;
    else
        form->names = head->kind == SUNDER_TERM_BOUND ? head->index : head->parameters;
    if (form->primitive && form->primitive->arity == rule->arity) {
        form->identity = sunder_identity_find(form->primitive);
        form->plain = rule->arity <= 2;
    }
    for (uint32_t i = 0; i < rule->arity; i++)
        form->types[i] = grammar->nonterminals[rule->arguments[i]].type;
    return form;
}

static bool run(sunder_machine *machine, const sunder_residual *residual,
                const sunder_value *names_end, sunder_value *result);

static inline bool run_operand(sunder_machine *machine, const sunder_residual *residual,
                               uint32_t position, const sunder_value *names_end,
                               sunder_value *result)
{
    if (!((residual->open >> position) & 1)) {
        *result = residual->operands[position];
        return !((residual->undefined >> position) & 1);
    }
    const sunder_residual *operand = sunder_residual_in(residual->operands[position]);
    if (operand->form->kind != SUNDER_TERM_BOUND)
        return run(machine, operand, names_end, result);
    *result = *(names_end - operand->reach);
    return true;
}

__attribute__((noinline)) static bool run_any(sunder_machine *machine,
                                              const sunder_residual *residual,
                                              const sunder_value *names_end, sunder_value *result)
{
    const sunder_form *form = residual->form;
    const sunder_primitive *primitive = form->primitive;
    if (!primitive) {
        *result = sunder_residual_close(residual, names_end, machine->arena);
        return sunder_spend(machine, FUNCTION_STEPS + residual->reach);
    }
    sunder_value arguments[SUNDER_MAX_ARITY];
    machine->steps--;
    if (primitive->conditional && form->arity == 3)
        return run_operand(machine, residual, 0, names_end, &arguments[0]) &&
               run_operand(machine, residual, arguments[0].integer ? 1 : 2, names_end, result);
    for (uint32_t i = 0; i < form->arity; i++)
        if (!run_operand(machine, residual, i, names_end, &arguments[i]))
            return false;
    if (form->arity == primitive->arity)
        return sunder_apply(primitive, machine, arguments, result);
    *result = sunder_partial(machine->arena, primitive, arguments, form->arity);
    return sunder_spend(machine, FUNCTION_STEPS + form->arity);
}

/* It takes no more steps than the interpreter would, so what that can run is defined here too. */
static bool run(sunder_machine *machine, const sunder_residual *residual,
                const sunder_value *names_end, sunder_value *result)
{
    const sunder_form *form = residual->form;
    if (!form->plain)
        return run_any(machine, residual, names_end, result);
    sunder_value arguments[2];
    machine->steps--;
    return run_operand(machine, residual, 0, names_end, &arguments[0]) &&
           (form->arity == 1 || run_operand(machine, residual, 1, names_end, &arguments[1])) &&
           sunder_apply(form->primitive, machine, arguments, result);
}

static bool call(const sunder_primitive *self, sunder_machine *machine,
                 const sunder_value *arguments, sunder_value *result)
{
    return run_operand(machine, ((const function *)self)->lambda, 0, arguments + self->arity,
                       result);
}

static bool call_nested(const sunder_primitive *self, sunder_machine *machine,
                        const sunder_value *arguments, sunder_value *result)
{
    const function *callee = (const function *)self;
    const uint32_t reach = callee->lambda->reach;
    sunder_value *names = SUNDER_ARENA_NEW(machine->arena, sunder_value, reach + self->arity);
    memcpy(names, callee->outer, reach * sizeof *names);
    memcpy(names + reach, arguments, self->arity * sizeof *names);
    return call(self, machine, names + reach, result);
}

sunder_value sunder_residual_close(const sunder_residual *lambda, const sunder_value *names_end,
                                   sunder_arena *arena)
{
    function *made = sunder_arena_allocate(arena, sizeof *made + sizeof(sunder_closure));
    *made =
        (function){{.name = "lambda", .apply = call, .arity = lambda->form->names}, lambda, NULL};
    if (lambda->reach > 0) {
        made->primitive.apply = call_nested;
        made->outer =
            sunder_arena_copy(arena, names_end - lambda->reach, lambda->reach * sizeof *names_end);
    }
    sunder_closure *closure = (sunder_closure *)(made + 1);
    *closure = (sunder_closure){.primitive = &made->primitive};
    return (sunder_value){.closure = closure};
}

const sunder_residual *sunder_residual_copy(const sunder_residual *residual, sunder_arena *arena)
{
    return sunder_arena_copy(arena, residual,
                             sizeof *residual + residual->form->arity * sizeof(sunder_value));
}

/* NULL for a partial application. */
static const sunder_residual *lambda_of(const sunder_closure *closure)
{
    const sunder_primitive *primitive = closure->primitive;
    return primitive->apply == call ? ((const function *)primitive)->lambda : NULL;
}

sunder_value sunder_closure_copy(const sunder_closure *closure, sunder_arena *arena)
{
    const sunder_residual *lambda = lambda_of(closure);
    return lambda ? sunder_residual_close(sunder_residual_copy(lambda, arena), NULL, arena)
                  : sunder_partial(arena, closure->primitive, closure->arguments, closure->count);
}

static bool same_words(const sunder_value *a, const sunder_value *b, uint32_t count)
{
    return memcmp(a, b, count * sizeof *a) == 0;
}

bool sunder_residual_same(const sunder_residual *a, const sunder_residual *b)
{
    return a->form == b->form && a->open == b->open && a->undefined == b->undefined &&
           same_words(a->operands, b->operands, a->form->arity);
}

bool sunder_closure_same(const sunder_closure *a, const sunder_closure *b)
{
    if (lambda_of(a) && lambda_of(b))
        return sunder_residual_same(lambda_of(a), lambda_of(b));
    return a->primitive == b->primitive && a->count == b->count &&
           same_words(a->arguments, b->arguments, a->count);
}

uint64_t sunder_residual_hash(const sunder_residual *residual, uint64_t seed)
{
    const sunder_form *form = residual->form;
    uint64_t hash = sunder_scramble(seed ^ (uintptr_t)form->primitive);
    hash = sunder_scramble(hash + ((uint64_t)form->names << 32 | form->arity << 16 |
                                   (uint32_t)residual->open << 8 | residual->undefined));
    for (uint32_t i = 0; i < form->arity; i++) {
        const sunder_value operand = residual->operands[i];
        if ((residual->undefined >> i) & 1)
            continue;
        if ((residual->open >> i) & 1)
            hash = sunder_residual_hash(sunder_residual_in(operand), hash);
        else if (form->types[i]->kind == SUNDER_TYPE_FUNCTION)
            hash = sunder_scramble(hash + operand.bits);
        else
            hash = sunder_value_hash(form->types[i], operand, hash);
    }
    return hash;
}
