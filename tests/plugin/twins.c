/* A plug-in that repeats built-in primitives under other names, to compare results and speed. */
#include <sunder/plugin.h>

#define FORWARD(name)                                                                          \
    static bool name(sunder_host *host __attribute__((unused)), const sunder_value *arguments, \
                     sunder_value *result)

FORWARD(reverse)
{
    const sunder_list list = *arguments[0].list;
    sunder_value *items = host->new_list(host, list.length, result);
    for (size_t i = 0; items && i < list.length; i++)
        items[i] = list.items[list.length - 1 - i];
    return items != NULL;
}

FORWARD(sort)
{
    const sunder_list list = *arguments[0].list;
    sunder_value *items = host->new_list(host, list.length, result);
    for (size_t i = 0; items && i < list.length; i++) {
        size_t place = i;
        for (; place > 0 && items[place - 1].integer > list.items[i].integer; place--)
            items[place] = items[place - 1];
        items[place] = list.items[i];
    }
    return items != NULL;
}

FORWARD(item)
{
    if (arguments[0].bits >= arguments[1].list->length)
        return false;
    *result = arguments[1].list->items[arguments[0].integer];
    return true;
}

FORWARD(zip_products)
{
    const sunder_list a = *arguments[0].list;
    const sunder_list b = *arguments[1].list;
    const size_t length = a.length < b.length ? a.length : b.length;
    sunder_value *items = host->new_list(host, length, result);
    for (size_t i = 0; items && i < length; i++)
        if (__builtin_mul_overflow(a.items[i].integer, b.items[i].integer, &items[i].integer))
            return false;
    return items != NULL;
}

FORWARD(prepend)
{
    const sunder_list list = *arguments[1].list;
    sunder_value *items = host->new_list(host, list.length + 1, result);
    for (size_t i = 0; items && i <= list.length; i++)
        items[i] = i ? list.items[i - 1] : arguments[0];
    return items != NULL;
}

FORWARD(multiply)
{
    return !__builtin_mul_overflow(arguments[0].integer, arguments[1].integer, &result->integer);
}

static uint32_t multiply_slice(const int64_t *const *arguments, int64_t *results)
{
    uint32_t undefined = 0;
    for (int lane = 0; lane < SUNDER_SLICE_LANES; lane++)
        if (__builtin_mul_overflow(arguments[0][lane], arguments[1][lane], &results[lane]))
            undefined |= UINT32_C(1) << lane;
    return undefined;
}

static const sunder_plugin_primitive primitives[] = {
    {"twin.REVERSE", "list(int) -> list(int)", .forward = reverse},
    {"twin.SORT", "list(int) -> list(int)", .forward = sort},
    {"twin.ACCESS", "int -> list(int) -> int", .forward = item},
    {"twin.ZIPWITH[*]", "list(int) -> list(int) -> list(int)", zip_products, .commutative = true},
    {"twin.cons", "int -> list(int) -> list(int)", .forward = prepend},
    {"twin.*", "int -> int -> int", multiply, .commutative = true},
    {"slice.*", "int -> int -> int", multiply, .commutative = true, .slice = multiply_slice},
    {0},
};

const sunder_plugin sunder_plugin_entry = {SUNDER_PLUGIN_VERSION, "twins", NULL, primitives};
