/* Primitives that move the items of lists about without looking at them. */
#include "lang/builtin.h"

/* Returns where the next items go. */
static sunder_value *put(sunder_value *place, const sunder_value *items, size_t count)
{
    for (size_t i = 0; i < count; i++)
        place[i] = items[i];
    return place + count;
}

static bool give_both(sunder_machine *machine, sunder_value *result, sunder_list a, sunder_list b)
{
    sunder_value *items = sunder_give_list(machine, result, a.length + b.length);
    return items && put(put(items, a.items, a.length), b.items, b.length);
}

static sunder_list part(sunder_list list, size_t start, size_t end)
{
    return (sunder_list){end - start, list.items + start};
}

SEMANTICS(concatenate)
{
    return give_both(machine, result, *arguments[0].list, *arguments[1].list);
}

SEMANTICS(singleton)
{
    const sunder_value item = arguments[0];
    sunder_value *items = sunder_give_list(machine, result, 1);
    return items && put(items, &item, 1);
}

SEMANTICS(but_last)
{
    const sunder_list *list = arguments[0].list;
    return sunder_give_slice(machine, result, list, 0, list->length - (list->length > 0));
}

SEMANTICS(rotate)
{
    const sunder_list list = *arguments[1].list;
    const size_t start = sunder_wrap(arguments[0].integer, list.length);
    return give_both(machine, result, part(list, start, list.length), part(list, 0, start));
}

SEMANTICS(remove_at)
{
    const sunder_list list = *arguments[1].list;
    const int64_t index = arguments[0].integer;
    const size_t place = (size_t)index + (index < 0 ? list.length : 0);
    return place < list.length &&
           give_both(machine, result, part(list, 0, place), part(list, place + 1, list.length));
}

/* How many stretches of `size` items, which is above 0, it takes to cover the list. */
static size_t stretches(sunder_list list, size_t size)
{
    return (list.length + size - 1) / size;
}

SEMANTICS(every)
{
    const sunder_list list = *arguments[1].list;
    const size_t stride = arguments[0].bits;
    if (arguments[0].integer <= 0)
        return false;
    const size_t length = stretches(list, stride);
    sunder_value *items = sunder_give_list(machine, result, length);
    for (size_t i = 0; items && i < length; i++)
        items[i] = list.items[i * stride];
    return items;
}

static bool give_slices(sunder_machine *machine, sunder_value *result, const sunder_list *list,
                        size_t count, size_t stride, size_t size)
{
    sunder_value *items = sunder_give_list(machine, result, count);
    for (size_t i = 0; items && i < count; i++)
        if (!sunder_give_slice(machine, &items[i], list, i * stride,
                               SUNDER_MIN(i * stride + size, list->length)))
            return false;
    return items;
}

SEMANTICS(chunks)
{
    const sunder_list *list = arguments[1].list;
    const size_t size = arguments[0].bits;
    return arguments[0].integer > 0 &&
           give_slices(machine, result, list, stretches(*list, size), size, size);
}

SEMANTICS(windows)
{
    const sunder_list *list = arguments[1].list;
    const size_t size = arguments[0].bits;
    const size_t count = size > list->length ? 0 : list->length - size + 1;
    return arguments[0].integer > 0 && give_slices(machine, result, list, count, 1, size);
}

static bool give_copies(sunder_machine *machine, sunder_value *result, int64_t times,
                        sunder_list list)
{
    if (times < 0 || times > SUNDER_MOST_COPIES || !sunder_spend(machine, (size_t)times))
        return false;
    sunder_value *items = sunder_give_list(machine, result, (size_t)times * list.length);
    for (int64_t i = 0; items && i < times; i++)
        items = put(items, list.items, list.length);
    return items;
}

SEMANTICS(replicate)
{
    const sunder_value item = arguments[1];
    return give_copies(machine, result, arguments[0].integer, (sunder_list){1, &item});
}

SEMANTICS(cycle)
{
    return give_copies(machine, result, arguments[0].integer, *arguments[1].list);
}

SEMANTICS(interleave)
{
    const sunder_list a = *arguments[0].list;
    const sunder_list b = *arguments[1].list;
    sunder_value *items = sunder_give_list(machine, result, a.length + b.length);
    for (size_t i = 0; items && i < SUNDER_MAX(a.length, b.length); i++) {
        if (i < a.length)
            *items++ = a.items[i];
        if (i < b.length)
            *items++ = b.items[i];
    }
    return items;
}

bool sunder_give_flattened(sunder_machine *machine, sunder_value *result, sunder_list rows)
{
    if (!sunder_spend(machine, rows.length))
        return false;
    size_t length = 0;
    for (size_t i = 0; i < rows.length; i++)
        length += rows.items[i].list->length;
    sunder_value *items = sunder_give_list(machine, result, length);
    for (size_t i = 0; items && i < rows.length; i++)
        items = put(items, rows.items[i].list->items, rows.items[i].list->length);
    return items;
}

SEMANTICS(flatten)
{
    return sunder_give_flattened(machine, result, *arguments[0].list);
}

SEMANTICS(transpose)
{
    const sunder_list rows = *arguments[0].list;
    const size_t width = rows.length ? rows.items[0].list->length : 0;
    if (!sunder_spend(machine, rows.length))
        return false;
    for (size_t i = 0; i < rows.length; i++)
        if (rows.items[i].list->length != width)
            return false;
    sunder_value *columns = sunder_give_list(machine, result, width);
    for (size_t j = 0; columns && j < width; j++) {
        sunder_value *items = sunder_give_list(machine, &columns[j], rows.length);
        if (!items)
            return false;
        for (size_t i = 0; i < rows.length; i++)
            items[i] = rows.items[i].list->items[j];
    }
    return columns;
}

#define BY_NUMBER(name, semantics) PRIMITIVE(name, "int -> list(t0) -> list(t0)", 2, semantics)
#define OF_TWO(name, semantics) PRIMITIVE(name, "list(t0) -> list(t0) -> list(t0)", 2, semantics)

const sunder_primitive sunder_list_shape_primitives[] = {
    OF_TWO("++", concatenate),
    OF_TWO("interleave", interleave),
    BY_NUMBER("rotate", rotate),
    BY_NUMBER("remove-at", remove_at),
    BY_NUMBER("every", every),
    BY_NUMBER("cycle", cycle),
    PRIMITIVE("singleton", "t0 -> list(t0)", 1, singleton),
    PRIMITIVE("replicate", "int -> t0 -> list(t0)", 2, replicate),
    PRIMITIVE("but-last", "list(t0) -> list(t0)", 1, but_last),
    PRIMITIVE("chunks", "int -> list(t0) -> list(list(t0))", 2, chunks),
    PRIMITIVE("windows", "int -> list(t0) -> list(list(t0))", 2, windows),
    PRIMITIVE("flatten", "list(list(t0)) -> list(t0)", 1, flatten),
    PRIMITIVE("transpose", "list(list(t0)) -> list(list(t0))", 1, transpose),
    {0},
};
