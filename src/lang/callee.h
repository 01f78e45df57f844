/* How a primitive calls a function that it was given. */
#pragma once

#include "lang/interpret.h"

/* A function made ready for many calls. Most are a primitive that lacks just the arguments that
 * each call brings, and then a call goes straight to it. */
typedef struct callee {
    const sunder_primitive *direct; /* NULL for any other function */
    sunder_value function;
    uint32_t count;       /* of the arguments that a call brings */
    sunder_value *wanted; /* where in `arguments` they go */
    sunder_value arguments[SUNDER_MAX_ARITY];
} callee;

static inline void prepare(callee *f, sunder_value function, uint32_t count)
{
    const sunder_closure *closure = function.closure;
    const bool direct = closure->primitive && closure->primitive->arity == closure->count + count;
    f->direct = direct ? closure->primitive : NULL;
    f->function = function;
    f->count = count;
    f->wanted = f->arguments;
    for (uint32_t i = 0; direct && i < closure->count; i++)
        *f->wanted++ = closure->arguments[i];
}

static inline bool call(sunder_machine *machine, callee *f, sunder_value first,
                        sunder_value *result)
{
    f->wanted[0] = first;
    if (!f->direct)
        return sunder_call(machine, f->function, f->wanted, f->count, result);
    const bool defined =
        sunder_enter(machine) && sunder_apply(f->direct, machine, f->arguments, result);
    return sunder_leave(machine, defined);
}
