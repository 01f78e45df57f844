/* The primitives that call a function. */
#include "lang/builtin.h"
#include "lang/callee.h"
#include "lang/endless.h"

enum {
    ITERATION_LIMIT = 1000
};

SEMANTICS(map)
{
    callee f;
    prepare(&f, arguments[0], 1);
    const sunder_list list = *arguments[1].list;
    sunder_value *items = sunder_give_list(machine, result, list.length);
    if (!items)
        return false;
    for (size_t i = 0; i < list.length; i++)
        if (!call(machine, &f, list.items[i], &items[i]))
            return false;
    return true;
}

SEMANTICS(flat_map)
{
    return map(self, machine, arguments, result) &&
           sunder_give_flattened(machine, result, *result->list);
}

static inline bool keep(sunder_machine *machine, const sunder_value *arguments, bool wanted,
                        sunder_value *result)
{
    callee test;
    prepare(&test, arguments[0], 1);
    const sunder_value whole = arguments[1];
    const sunder_list list = *whole.list;
    sunder_value *items = sunder_give_list(machine, result, list.length);
    if (!items)
        return false;
    size_t kept = 0;
    for (size_t i = 0; i < list.length; i++) {
        sunder_value passed;
        if (!call(machine, &test, list.items[i], &passed))
            return false;
        items[kept] = list.items[i];
        kept += passed.integer == wanted;
    }
    /* The very same list tells a loop that it has come to rest. */
    if (kept == list.length) {
        *result = whole;
        return true;
    }
    return sunder_shorten(result, kept);
}

SEMANTICS(filter)
{
    return keep(machine, arguments, true, result);
}

SEMANTICS(reject)
{
    return keep(machine, arguments, false, result);
}

SEMANTICS(fold)
{
    callee f;
    prepare(&f, arguments[2], 2);
    const sunder_list list = *arguments[0].list;
    *result = arguments[1];
    sunder_growth growth = {0};
    sunder_growth *outer = machine->growth;
    machine->growth = &growth;
    bool defined = true;
    for (size_t i = list.length; defined && i-- > 0;) {
        f.wanted[1] = *result;
        defined = call(machine, &f, list.items[i], result);
    }
    machine->growth = outer;
    return defined;
}

/* Values never change, so the same word is the same value whatever its type. */
static bool identical(sunder_value a, sunder_value b)
{
    return a.integer == b.integer;
}

SEMANTICS(iterate)
{
    const int64_t times = arguments[0].integer;
    if (times > ITERATION_LIMIT)
        return false;
    callee f;
    prepare(&f, arguments[1], 1);
    *result = arguments[2];
    for (int64_t i = 0; i < times; i++) {
        const sunder_value before = *result;
        if (!call(machine, &f, before, result))
            return false;
        if (identical(before, *result))
            break;
    }
    return true;
}

/* Moves the items of a full list into one with more room. NULL if the steps do not suffice. */
static sunder_value *enlarge(sunder_machine *machine, sunder_value *list)
{
    const sunder_list full = *list->list;
    sunder_value *items = sunder_give_list(machine, list, 2 * full.length);
    for (size_t i = 0; items && i < full.length; i++)
        items[i] = full.items[i];
    return items;
}

/* Most unfolds never stop, so the seeds come first and nothing is emitted in vain. A seed that
 * comes back is noticed at once if it is the last one, and else within two rounds. */
static sunder_value *collect_seeds(sunder_machine *machine, sunder_value seed, callee *stop,
                                   callee *step, sunder_value *result)
{
    sunder_value *seeds = sunder_give_list(machine, result, 4);
    for (size_t count = 0; seeds; count++) {
        sunder_value stopped;
        if (!call(machine, stop, seed, &stopped))
            return NULL;
        if (stopped.integer) {
            sunder_shorten(result, count);
            return seeds;
        }
        if (count == 1 &&
            sunder_unfold_is_endless(seed, stop->function.closure, step->function.closure))
            return NULL;
        seeds[count] = seed;
        if (count == ITERATION_LIMIT || !call(machine, step, seed, &seed) ||
            identical(seed, seeds[count]) || identical(seed, seeds[count / 2]))
            return NULL;
        if (count + 1 == result->list->length)
            seeds = enlarge(machine, result);
    }
    return NULL;
}

SEMANTICS(unfold)
{
    callee stop;
    callee emit;
    callee step;
    prepare(&stop, arguments[1], 1);
    prepare(&emit, arguments[2], 1);
    prepare(&step, arguments[3], 1);
    sunder_value *items = collect_seeds(machine, arguments[0], &stop, &step, result);
    if (!items)
        return false;
    for (size_t i = 0; i < result->list->length; i++)
        if (!call(machine, &emit, items[i], &items[i]))
            return false;
    return true;
}

const sunder_primitive sunder_higher_order_primitives[] = {
    PRIMITIVE("map", "(t0 -> t1) -> list(t0) -> list(t1)", 2, map),
    PRIMITIVE("filter", "(t0 -> bool) -> list(t0) -> list(t0)", 2, filter),
    PRIMITIVE("reject", "(t0 -> bool) -> list(t0) -> list(t0)", 2, reject),
    PRIMITIVE("flat-map", "(t0 -> list(t1)) -> list(t0) -> list(t1)", 2, flat_map),
    PRIMITIVE("fold", "list(t0) -> t1 -> (t0 -> t1 -> t1) -> t1", 3, fold),
    PRIMITIVE("iter", "int -> (t0 -> t0) -> t0 -> t0", 3, iterate),
    PRIMITIVE("unfold", "t0 -> (t0 -> bool) -> (t0 -> t1) -> (t0 -> t0) -> list(t1)", 4, unfold),
    {0},
};
