/* The list DSL's primitives on integers, and on lists of them. */
#include "lang/builtin.h"
#include "lang/lists/sort.h"

enum {
    /* Up to this length, comparing all pairs of items is quicker than sorting them. */
    SHORT_LIST = 48
};

SEMANTICS(is_even)
{
    return sunder_give_integer(result, arguments[0].integer % 2 == 0);
}

SEMANTICS(is_odd)
{
    return sunder_give_integer(result, arguments[0].integer % 2 != 0);
}

SEMANTICS(power)
{
    int64_t base = arguments[0].integer;
    int64_t exponent = arguments[1].integer;
    int64_t total = 1;
    for (; exponent > 0; exponent /= 2)
        if ((exponent % 2 && !sunder_multiply(total, base, &total)) ||
            (exponent > 1 && !sunder_multiply(base, base, &base)))
            return false;
    return exponent == 0 && sunder_give_integer(result, total);
}

static uint64_t magnitude(sunder_value number)
{
    return number.integer < 0 ? -number.bits : number.bits;
}

SEMANTICS(common_divisor)
{
    uint64_t a = magnitude(arguments[0]);
    for (uint64_t b = magnitude(arguments[1]); b != 0;) {
        const uint64_t rest = a % b;
        a = b;
        b = rest;
    }
    return a <= INT64_MAX && sunder_give_integer(result, (int64_t)a);
}

SEMANTICS(digits_of)
{
    uint64_t rest = magnitude(arguments[0]);
    size_t length = 1;
    for (uint64_t higher = rest / 10; higher > 0; higher /= 10)
        length++;
    sunder_value *items = sunder_give_list(machine, result, length);
    for (; items && length > 0; rest /= 10)
        items[--length].bits = rest % 10;
    return items;
}

SEMANTICS(from_digits)
{
    const sunder_list list = *arguments[0].list;
    int64_t total = 0;
    for (size_t i = 0; i < list.length; i++)
        if (list.items[i].bits > 9 || !sunder_multiply(total, 10, &total) ||
            !sunder_add(total, list.items[i].integer, &total))
            return false;
    return sunder_spend(machine, list.length) && sunder_give_integer(result, total);
}

SEMANTICS(interval)
{
    const int64_t first = arguments[0].integer;
    const __int128_t length = SUNDER_MAX((__int128_t)arguments[1].integer - first + 1, 0);
    if (length > SUNDER_MOST_COPIES)
        return false;
    sunder_value *items = sunder_give_list(machine, result, (size_t)length);
    for (int64_t i = 0; items && i < length; i++)
        items[i].integer = first + i;
    return items;
}

SEMANTICS(product)
{
    const sunder_list list = *arguments[0].list;
    int64_t total = 1;
    for (size_t i = 0; i < list.length; i++)
        if (!sunder_multiply(total, list.items[i].integer, &total))
            return false;
    return sunder_spend(machine, list.length) && sunder_give_integer(result, total);
}

/* The length if the item is not there. */
static size_t find(sunder_list list, sunder_value item)
{
    size_t place = 0;
    while (place < list.length && list.items[place].integer != item.integer)
        place++;
    return place;
}

SEMANTICS(is_member)
{
    const sunder_list list = *arguments[1].list;
    const size_t place = find(list, arguments[0]);
    return sunder_spend(machine, place) && sunder_give_integer(result, place < list.length);
}

SEMANTICS(index_of)
{
    const sunder_list list = *arguments[1].list;
    const size_t place = find(list, arguments[0]);
    return sunder_spend(machine, place) &&
           sunder_give_integer(result, place < list.length ? (int64_t)place : -1);
}

SEMANTICS(count)
{
    const sunder_list list = *arguments[1].list;
    int64_t total = 0;
    for (size_t i = 0; i < list.length; i++)
        total += list.items[i].integer == arguments[0].integer;
    return sunder_spend(machine, list.length) && sunder_give_integer(result, total);
}

SEMANTICS(is_same)
{
    const sunder_list a = *arguments[0].list;
    const sunder_list b = *arguments[1].list;
    size_t same = 0;
    while (a.length == b.length && same < a.length && a.items[same].bits == b.items[same].bits)
        same++;
    return sunder_spend(machine, same) &&
           sunder_give_integer(result, same == a.length && same == b.length);
}

static bool unique_by_sorting(sunder_machine *machine, sunder_list list, sunder_value *result)
{
    sunder_value *items = sunder_give_list(machine, result, list.length);
    if (!items || !sunder_spend(machine, 2 * list.length))
        return false;
    sunder_value *keys = sunder_arena_copy(machine->arena, list.items, list.length * sizeof *keys);
    sunder_value *places = SUNDER_ARENA_NEW(machine->arena, sunder_value, list.length);
    for (size_t i = 0; i < list.length; i++)
        places[i].bits = i;
    sunder_sort(keys, places, list.length);
    /* Until an item takes its place, each says whether that one is the first of its kind. */
    for (size_t i = 0; i < list.length; i++)
        items[places[i].bits].bits = i == 0 || keys[i].bits != keys[i - 1].bits;
    size_t kept = 0;
    for (size_t i = 0; i < list.length; i++)
        if (items[i].bits)
            items[kept++] = list.items[i];
    return sunder_shorten(result, kept);
}

SEMANTICS(unique)
{
    const sunder_list list = *arguments[0].list;
    if (list.length > SHORT_LIST)
        return unique_by_sorting(machine, list, result);
    sunder_value *items = sunder_give_list(machine, result, list.length);
    size_t kept = 0;
    for (size_t i = 0; items && i < list.length; i++) {
        const size_t place = find((sunder_list){kept, items}, list.items[i]);
        if (!sunder_spend(machine, place))
            return false;
        items[place] = list.items[i];
        kept += place == kept;
    }
    return items && sunder_shorten(result, kept);
}

SEMANTICS(runs)
{
    const sunder_list *list = arguments[0].list;
    sunder_value *items = sunder_give_list(machine, result, list->length);
    size_t found = 0;
    for (size_t start = 0, end = 1; items && end <= list->length; end++) {
        if (end < list->length && list->items[end].integer == list->items[start].integer)
            continue;
        if (!sunder_give_slice(machine, &items[found++], list, start, end))
            return false;
        start = end;
    }
    return items && sunder_shorten(result, found);
}

const sunder_primitive sunder_list_number_primitives[] = {
    PRIMITIVE("even?", "int -> bool", 1, is_even),
    PRIMITIVE("odd?", "int -> bool", 1, is_odd),
    PRIMITIVE("pow", "int -> int -> int", 2, power),
    COMMUTATIVE("gcd", "int -> int -> int", common_divisor),
    PRIMITIVE("to-digits", "int -> list(int)", 1, digits_of),
    PRIMITIVE("from-digits", "list(int) -> int", 1, from_digits),
    PRIMITIVE("interval", "int -> int -> list(int)", 2, interval),
    PRIMITIVE("product", "list(int) -> int", 1, product),
    PRIMITIVE("member?", "int -> list(int) -> bool", 2, is_member),
    PRIMITIVE("index-of", "int -> list(int) -> int", 2, index_of),
    PRIMITIVE("count", "int -> list(int) -> int", 2, count),
    COMMUTATIVE("same?", "list(int) -> list(int) -> bool", is_same),
    PRIMITIVE("unique", "list(int) -> list(int)", 1, unique),
    PRIMITIVE("runs", "list(int) -> list(list(int))", 1, runs),
    {0},
};
