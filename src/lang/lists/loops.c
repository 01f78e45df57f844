/* The list DSL's further ways to take a function along a list. */
#include "lang/builtin.h"
#include "lang/callee.h"
#include "lang/lists/sort.h"

/* Finds the first item on which the test gives `wanted`, or else the end. */
static bool seek(sunder_machine *machine, const sunder_value *arguments, bool wanted, size_t *place)
{
    callee test;
    prepare(&test, arguments[0], 1);
    const sunder_list list = *arguments[1].list;
    for (*place = 0; *place < list.length; ++*place) {
        sunder_value passed;
        if (!call(machine, &test, list.items[*place], &passed))
            return false;
        if (passed.integer == wanted)
            break;
    }
    return true;
}

SEMANTICS(all)
{
    size_t place;
    return seek(machine, arguments, false, &place) &&
           sunder_give_integer(result, place == arguments[1].list->length);
}

SEMANTICS(any)
{
    size_t place;
    return seek(machine, arguments, true, &place) &&
           sunder_give_integer(result, place < arguments[1].list->length);
}

SEMANTICS(take_while)
{
    size_t place;
    return seek(machine, arguments, false, &place) &&
           sunder_give_slice(machine, result, arguments[1].list, 0, place);
}

SEMANTICS(drop_while)
{
    size_t place;
    return seek(machine, arguments, false, &place) &&
           sunder_give_slice(machine, result, arguments[1].list, place, arguments[1].list->length);
}

SEMANTICS(zip_with)
{
    callee f;
    prepare(&f, arguments[0], 2);
    const sunder_list a = *arguments[1].list;
    const sunder_list b = *arguments[2].list;
    const size_t shorter = SUNDER_MIN(a.length, b.length);
    sunder_value *items = sunder_give_list(machine, result, shorter);
    for (size_t i = 0; items && i < shorter; i++) {
        f.wanted[1] = b.items[i];
        if (!call(machine, &f, a.items[i], &items[i]))
            return false;
    }
    return items;
}

SEMANTICS(scan)
{
    callee f;
    prepare(&f, arguments[0], 2);
    const sunder_list list = *arguments[1].list;
    sunder_value *items = sunder_give_list(machine, result, list.length);
    for (size_t i = 0; items && i < list.length; i++) {
        items[i] = f.wanted[1] = list.items[i];
        if (i > 0 && !call(machine, &f, items[i - 1], &items[i]))
            return false;
    }
    return items;
}

SEMANTICS(sort_by)
{
    callee key;
    prepare(&key, arguments[0], 1);
    const sunder_list list = *arguments[1].list;
    sunder_value *items = sunder_give_list(machine, result, list.length);
    if (!items)
        return false;
    sunder_value *keys = SUNDER_ARENA_NEW(machine->arena, sunder_value, list.length);
    for (size_t i = 0; i < list.length; i++) {
        items[i] = list.items[i];
        if (!call(machine, &key, list.items[i], &keys[i]))
            return false;
    }
    sunder_sort(keys, items, list.length);
    return true;
}

/* Each further type of a function's parameters would add a copy of the grammar for the bodies of
 * its lambdas, so those with two take integers only. */
const sunder_primitive sunder_list_loop_primitives[] = {
    PRIMITIVE("all", "(t0 -> bool) -> list(t0) -> bool", 2, all),
    PRIMITIVE("any", "(t0 -> bool) -> list(t0) -> bool", 2, any),
    PRIMITIVE("take-while", "(t0 -> bool) -> list(t0) -> list(t0)", 2, take_while),
    PRIMITIVE("drop-while", "(t0 -> bool) -> list(t0) -> list(t0)", 2, drop_while),
    PRIMITIVE("sort-by", "(t0 -> int) -> list(t0) -> list(t0)", 2, sort_by),
    PRIMITIVE("zip-with", "(int -> int -> t0) -> list(int) -> list(int) -> list(t0)", 3, zip_with),
    PRIMITIVE("scan", "(int -> int -> int) -> list(int) -> list(int)", 2, scan),
    {0},
};
