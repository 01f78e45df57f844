/* The primitives of DeepCoder: first-order operations on lists of integers. */
#include "lang/builtin.h"
#include "lang/lists/sort.h"

/* Each loop below is written once and compiled once per operation. */
#define GENERIC static inline __attribute__((always_inline))

SEMANTICS(head)
{
    return sunder_give_item(result, arguments[0].list, 0);
}

SEMANTICS(tail)
{
    const sunder_list *list = arguments[0].list;
    return sunder_give_item(result, list, (int64_t)list->length - 1);
}

SEMANTICS(access_item)
{
    return sunder_give_item(result, arguments[1].list, arguments[0].integer);
}

/* Where an index cuts a list: a negative one counts from the end, and none is out of range. */
static size_t cut(const sunder_list *list, int64_t index)
{
    const int64_t length = (int64_t)list->length;
    return (size_t)(index < 0 ? SUNDER_MAX(length + index, 0) : SUNDER_MIN(index, length));
}

SEMANTICS(take)
{
    const sunder_list *list = arguments[1].list;
    return sunder_give_slice(machine, result, list, 0, cut(list, arguments[0].integer));
}

SEMANTICS(drop)
{
    const sunder_list *list = arguments[1].list;
    return sunder_give_slice(machine, result, list, cut(list, arguments[0].integer), list->length);
}

SEMANTICS(length)
{
    return sunder_give_integer(result, (int64_t)arguments[0].list->length);
}

/* Only the total has to fit in 64 bits. */
SEMANTICS(sum)
{
    const sunder_list *list = arguments[0].list;
    __int128_t total = 0;
    for (size_t i = 0; i < list->length; i++)
        total += list->items[i].integer;
    result->integer = (int64_t)total;
    return sunder_spend(machine, list->length) && total == result->integer;
}

SEMANTICS(sort)
{
    const sunder_list list = *arguments[0].list;
    sunder_value *items = sunder_give_list(machine, result, list.length);
    if (!items)
        return false;
    for (size_t i = 0; i < list.length; i++)
        items[i] = list.items[i];
    sunder_sort(items, NULL, list.length);
    return true;
}

SEMANTICS(reverse)
{
    const sunder_list list = *arguments[0].list;
    sunder_value *items = sunder_give_list(machine, result, list.length);
    if (!items)
        return false;
    for (size_t i = 0; i < list.length; i++)
        items[i] = list.items[list.length - 1 - i];
    return true;
}

GENERIC bool reduce(sunder_machine *machine, sunder_list list, sunder_operation *operation,
                    sunder_value *result)
{
    if (list.length == 0 || !sunder_spend(machine, list.length))
        return false;
    int64_t total = list.items[0].integer;
    for (size_t i = 1; i < list.length; i++)
        if (!operation(total, list.items[i].integer, &total))
            return false;
    return sunder_give_integer(result, total);
}

SEMANTICS(minimum)
{
    return reduce(machine, *arguments[0].list, sunder_minimum, result);
}

SEMANTICS(maximum)
{
    return reduce(machine, *arguments[0].list, sunder_maximum, result);
}

GENERIC bool filter(sunder_machine *machine, sunder_list list, bool test(int64_t),
                    sunder_value *result)
{
    sunder_value *items = sunder_give_list(machine, result, list.length);
    if (!items)
        return false;
    size_t kept = 0;
    for (size_t i = 0; i < list.length; i++) {
        items[kept] = list.items[i];
        kept += test(list.items[i].integer);
    }
    return sunder_shorten(result, kept);
}

GENERIC bool count(sunder_machine *machine, sunder_list list, bool test(int64_t),
                   sunder_value *result)
{
    int64_t total = 0;
    for (size_t i = 0; i < list.length; i++)
        total += test(list.items[i].integer);
    return sunder_spend(machine, list.length) && sunder_give_integer(result, total);
}

GENERIC bool map(sunder_machine *machine, sunder_list list, sunder_operation *operation,
                 int64_t operand, sunder_value *result)
{
    sunder_value *items = sunder_give_list(machine, result, list.length);
    if (!items)
        return false;
    for (size_t i = 0; i < list.length; i++)
        if (!operation(list.items[i].integer, operand, &items[i].integer))
            return false;
    return true;
}

GENERIC bool zip(sunder_machine *machine, sunder_list a, sunder_list b, sunder_operation *operation,
                 sunder_value *result)
{
    const size_t shorter = SUNDER_MIN(a.length, b.length);
    sunder_value *items = sunder_give_list(machine, result, shorter);
    if (!items)
        return false;
    for (size_t i = 0; i < shorter; i++)
        if (!operation(a.items[i].integer, b.items[i].integer, &items[i].integer))
            return false;
    return true;
}

GENERIC bool scan(sunder_machine *machine, sunder_list list, sunder_operation *operation,
                  sunder_value *result)
{
    sunder_value *items = sunder_give_list(machine, result, list.length);
    if (!items)
        return false;
    if (list.length > 0)
        items[0] = list.items[0];
    for (size_t i = 1; i < list.length; i++)
        if (!operation(items[i - 1].integer, list.items[i].integer, &items[i].integer))
            return false;
    return true;
}

/* Rounds towards zero. The divisor is positive. */
static bool divide(int64_t x, int64_t divisor, int64_t *result)
{
    *result = x / divisor;
    return true;
}

#define DEFINE_TEST(name, condition)                                   \
    static bool is_##name(int64_t x)                                   \
    {                                                                  \
        return condition;                                              \
    }                                                                  \
    SEMANTICS(filter_##name)                                           \
    {                                                                  \
        return filter(machine, *arguments[0].list, is_##name, result); \
    }                                                                  \
    SEMANTICS(count_##name)                                            \
    {                                                                  \
        return count(machine, *arguments[0].list, is_##name, result);  \
    }

#define DEFINE_MAP(name, operation, operand)                                 \
    SEMANTICS(map_##name)                                                    \
    {                                                                        \
        return map(machine, *arguments[0].list, operation, operand, result); \
    }

#define DEFINE_PAIRWISE(name)                                                               \
    SEMANTICS(zip_##name)                                                                   \
    {                                                                                       \
        return zip(machine, *arguments[0].list, *arguments[1].list, sunder_##name, result); \
    }                                                                                       \
    SEMANTICS(scan_##name)                                                                  \
    {                                                                                       \
        return scan(machine, *arguments[0].list, sunder_##name, result);                    \
    }

DEFINE_TEST(negative, x < 0)
DEFINE_TEST(positive, x > 0)
DEFINE_TEST(even, x % 2 == 0)
DEFINE_TEST(odd, x % 2 != 0)
DEFINE_MAP(increment, sunder_add, 1)
DEFINE_MAP(decrement, sunder_subtract, 1)
DEFINE_MAP(negate, sunder_multiply, -1)
DEFINE_MAP(double, sunder_multiply, 2)
DEFINE_MAP(triple, sunder_multiply, 3)
DEFINE_MAP(quadruple, sunder_multiply, 4)
DEFINE_MAP(half, divide, 2)
DEFINE_MAP(third, divide, 3)
DEFINE_MAP(quarter, divide, 4)
DEFINE_PAIRWISE(add)
DEFINE_PAIRWISE(subtract)
DEFINE_PAIRWISE(multiply)
DEFINE_PAIRWISE(minimum)
DEFINE_PAIRWISE(maximum)

SEMANTICS(map_square)
{
    return zip(machine, *arguments[0].list, *arguments[0].list, sunder_multiply, result);
}

#define TO_INT(name, semantics) PRIMITIVE(name, "list(int) -> int", 1, semantics)
#define TO_LIST(name, semantics) PRIMITIVE(name, "list(int) -> list(int)", 1, semantics)
#define ZIP_TYPE "list(int) -> list(int) -> list(int)"

const sunder_primitive sunder_deepcoder_primitives[] = {
    TO_INT("HEAD", head),
    TO_INT("TAIL", tail),
    TO_INT("MINIMUM", minimum),
    TO_INT("MAXIMUM", maximum),
    TO_INT("LENGTH", length),
    TO_INT("SUM", sum),
    PRIMITIVE("ACCESS", "int -> list(int) -> int", 2, access_item),
    PRIMITIVE("TAKE", "int -> list(int) -> list(int)", 2, take),
    PRIMITIVE("DROP", "int -> list(int) -> list(int)", 2, drop),
    TO_LIST("SORT", sort),
    TO_LIST("REVERSE", reverse),
    TO_LIST("FILTER[<0]", filter_negative),
    TO_LIST("FILTER[>0]", filter_positive),
    TO_LIST("FILTER[EVEN]", filter_even),
    TO_LIST("FILTER[ODD]", filter_odd),
    TO_INT("COUNT[<0]", count_negative),
    TO_INT("COUNT[>0]", count_positive),
    TO_INT("COUNT[EVEN]", count_even),
    TO_INT("COUNT[ODD]", count_odd),
    TO_LIST("MAP[+1]", map_increment),
    TO_LIST("MAP[-1]", map_decrement),
    TO_LIST("MAP[*-1]", map_negate),
    TO_LIST("MAP[**2]", map_square),
    TO_LIST("MAP[*2]", map_double),
    TO_LIST("MAP[*3]", map_triple),
    TO_LIST("MAP[*4]", map_quadruple),
    TO_LIST("MAP[/2]", map_half),
    TO_LIST("MAP[/3]", map_third),
    TO_LIST("MAP[/4]", map_quarter),
    COMMUTATIVE("ZIPWITH[+]", ZIP_TYPE, zip_add),
    PRIMITIVE("ZIPWITH[-]", ZIP_TYPE, 2, zip_subtract),
    COMMUTATIVE("ZIPWITH[*]", ZIP_TYPE, zip_multiply),
    COMMUTATIVE("ZIPWITH[min]", ZIP_TYPE, zip_minimum),
    COMMUTATIVE("ZIPWITH[max]", ZIP_TYPE, zip_maximum),
    TO_LIST("SCAN1L[+]", scan_add),
    TO_LIST("SCAN1L[-]", scan_subtract),
    TO_LIST("SCAN1L[*]", scan_multiply),
    TO_LIST("SCAN1L[min]", scan_minimum),
    TO_LIST("SCAN1L[max]", scan_maximum),

    /* The same under the list DSL's names, for any items where those do not matter. */
    TO_INT("minimum", minimum),
    TO_INT("maximum", maximum),
    TO_INT("sum", sum),
    TO_LIST("sort", sort),
    PRIMITIVE("first", "list(t0) -> t0", 1, head),
    PRIMITIVE("last", "list(t0) -> t0", 1, tail),
    PRIMITIVE("take", "int -> list(t0) -> list(t0)", 2, take),
    PRIMITIVE("drop", "int -> list(t0) -> list(t0)", 2, drop),
    PRIMITIVE("reverse", "list(t0) -> list(t0)", 1, reverse),
    {0},
};
