/* The first-order primitives of DreamCoder: arithmetic, tests, and lists of anything. */
#include <math.h>
#include <string.h>

#include "lang/builtin.h"

enum {
    RANGE_LIMIT = 100,
    LONGEST_COPY = 24, /* shorter lists are not worth growing in place */
};

#define PRIME_LIMIT (INT64_C(1) << 40)

#define DEFINE_OPERATION(name, operation)                                               \
    SEMANTICS(name)                                                                     \
    {                                                                                   \
        return operation(arguments[0].integer, arguments[1].integer, &result->integer); \
    }

DEFINE_OPERATION(add, sunder_add)
DEFINE_OPERATION(subtract, sunder_subtract)
DEFINE_OPERATION(multiply, sunder_multiply)
DEFINE_OPERATION(minimum, sunder_minimum)
DEFINE_OPERATION(maximum, sunder_maximum)

/* Has the sign of the divisor, which is not 0. */
static int64_t floor_remainder(int64_t x, int64_t divisor)
{
    if (divisor == -1) /* INT64_MIN % -1 traps */
        return 0;
    const int64_t rest = x % divisor;
    return rest != 0 && (rest < 0) != (divisor < 0) ? rest + divisor : rest;
}

SEMANTICS(modulo)
{
    const int64_t divisor = arguments[0].integer;
    return divisor != 0 &&
           sunder_give_integer(result, floor_remainder(arguments[1].integer, divisor));
}

SEMANTICS(divides)
{
    const int64_t divisor = arguments[0].integer;
    return sunder_give_integer(result,
                               divisor != 0 && floor_remainder(arguments[1].integer, divisor) == 0);
}

SEMANTICS(greater)
{
    return sunder_give_integer(result, arguments[0].integer > arguments[1].integer);
}

SEMANTICS(at_most)
{
    return sunder_give_integer(result, arguments[0].integer <= arguments[1].integer);
}

SEMANTICS(equal)
{
    return sunder_give_integer(result, arguments[0].integer == arguments[1].integer);
}

SEMANTICS(negation)
{
    return sunder_give_integer(result, !arguments[0].integer);
}

static uint64_t multiply_modulo(uint64_t a, uint64_t b, uint64_t modulus)
{
    return (uint64_t)((__uint128_t)a * b % modulus);
}

/* One round of the Miller-Rabin test, for an odd n above the base. */
static bool is_probable_prime(uint64_t n, uint64_t base)
{
    int twos = __builtin_ctzll(n - 1);
    uint64_t power = 1;
    for (uint64_t exponent = (n - 1) >> twos; exponent > 0; exponent >>= 1) {
        if (exponent & 1)
            power = multiply_modulo(power, base, n);
        base = multiply_modulo(base, base, n);
    }
    if (power == 1)
        return true;
    for (; twos > 1 && power != n - 1; twos--)
        power = multiply_modulo(power, power, n);
    return power == n - 1;
}

SEMANTICS(is_prime)
{
    /* No composite below 2.1 * 10^12 passes the test for all of these. */
    static const int64_t bases[] = {2, 3, 5, 7, 11};
    const int64_t n = arguments[0].integer;
    if (n >= PRIME_LIMIT)
        return false;
#pragma GCC unroll 5
    for (size_t i = 0; i < SUNDER_LENGTH(bases); i++)
        if (n % bases[i] == 0)
            return sunder_give_integer(result, n == bases[i]);
    if (n < 13 * 13)
        return sunder_give_integer(result, n > 1);
    bool prime = true;
    for (size_t i = 0; prime && i < SUNDER_LENGTH(bases); i++) {
        if (!sunder_spend(machine, 64 - (size_t)__builtin_clzll((uint64_t)n)))
            return false;
        prime = is_probable_prime((uint64_t)n, (uint64_t)bases[i]);
    }
    return sunder_give_integer(result, prime);
}

SEMANTICS(is_square)
{
    const int64_t n = arguments[0].integer;
    if (n < 0)
        return sunder_give_integer(result, false);
    /* Converting n moves its root by far less than the half that rounding forgives. */
    const uint64_t root = (uint64_t)llrint(sqrt((double)n));
    return sunder_give_integer(result, root * root == (uint64_t)n);
}

SEMANTICS(range)
{
    const int64_t count = SUNDER_MAX(arguments[0].integer, 0);
    sunder_value *items = count < RANGE_LIMIT ? sunder_give_list(machine, result, count) : NULL;
    if (!items)
        return false;
    for (int64_t i = 0; i < count; i++)
        items[i].integer = i;
    return true;
}

SEMANTICS(empty)
{
    static const sunder_value no_items[1];
    static const sunder_list list = {0, no_items};
    result->list = &list;
    return true;
}

static bool make_room_around(sunder_machine *machine, sunder_list list, size_t margin)
{
    if (!sunder_spend(machine, list.length + 2 * margin))
        return false;
    sunder_value *start =
        SUNDER_ARENA_NEW(machine->arena, sunder_value, list.length + 2 * margin) + margin;
    memcpy(start, list.items, list.length * sizeof *start);
    *machine->growth = (sunder_growth){start, start + list.length, margin, margin};
    return true;
}

/* Copying the list for each item would make a fold quadratic. No list covers a free place, so none
 * changes when that is filled. */
static bool insert_in_place(sunder_machine *machine, sunder_value item, sunder_list list,
                            bool first, sunder_value *result)
{
    sunder_growth *growth = machine->growth;
    size_t *room = first ? &growth->free_before : &growth->free_after;
    const bool is_growing = list.items == growth->start && list.items + list.length == growth->end;
    if ((!is_growing || *room == 0) &&
        !make_room_around(machine, list, is_growing ? list.length / 2 : 1))
        return false;
    --*room;
    *(first ? --growth->start : growth->end++) = item;
    result->list = sunder_arena_copy(machine->arena, &(sunder_list){list.length + 1, growth->start},
                                     sizeof list);
    return sunder_spend(machine, 2);
}

static bool insert(sunder_machine *machine, sunder_value item, sunder_list list, bool first,
                   sunder_value *result)
{
    if (list.length > LONGEST_COPY && machine->growth)
        return insert_in_place(machine, item, list, first, result);
    sunder_value *items = sunder_give_list(machine, result, list.length + 1);
    if (!items)
        return false;
    items[first ? 0 : list.length] = item;
    for (size_t i = 0; i < list.length; i++)
        items[i + first] = list.items[i];
    return true;
}

SEMANTICS(cons)
{
    return insert(machine, arguments[0], *arguments[1].list, true, result);
}

SEMANTICS(append)
{
    return insert(machine, arguments[0], *arguments[1].list, false, result);
}

SEMANTICS(car)
{
    return sunder_give_item(result, arguments[0].list, 0);
}

SEMANTICS(cdr)
{
    const sunder_list *list = arguments[0].list;
    return sunder_give_slice(machine, result, list, list->length > 0, list->length);
}

SEMANTICS(is_empty)
{
    return sunder_give_integer(result, arguments[0].list->length == 0);
}

SEMANTICS(length)
{
    return sunder_give_integer(result, (int64_t)arguments[0].list->length);
}

SEMANTICS(item_at)
{
    const int64_t index = arguments[0].integer;
    const sunder_list *list = arguments[1].list;
    return sunder_give_item(result, list, index < 0 ? index + (int64_t)list->length : index);
}

SEMANTICS(choose)
{
    *result = arguments[arguments[0].integer ? 1 : 2];
    return true;
}

const sunder_primitive sunder_dreamcoder_primitives[] = {
    COMMUTATIVE("+", "int -> int -> int", add),
    PRIMITIVE("-", "int -> int -> int", 2, subtract),
    COMMUTATIVE("*", "int -> int -> int", multiply),
    COMMUTATIVE("min", "int -> int -> int", minimum),
    COMMUTATIVE("max", "int -> int -> int", maximum),
    PRIMITIVE("mod", "int -> int -> int", 2, modulo),
    PRIMITIVE("is-mod", "int -> int -> bool", 2, divides),
    PRIMITIVE("gt?", "int -> int -> bool", 2, greater),
    PRIMITIVE("le?", "int -> int -> bool", 2, at_most),
    COMMUTATIVE("eq?", "int -> int -> bool", equal),
    PRIMITIVE("not", "bool -> bool", 1, negation),
    PRIMITIVE("is-prime", "int -> bool", 1, is_prime),
    PRIMITIVE("is-square", "int -> bool", 1, is_square),
    PRIMITIVE("range", "int -> list(int)", 1, range),
    PRIMITIVE("empty", "list(t0)", 0, empty),
    PRIMITIVE("cons", "t0 -> list(t0) -> list(t0)", 2, cons),
    PRIMITIVE("append", "t0 -> list(t0) -> list(t0)", 2, append),
    PRIMITIVE("car", "list(t0) -> t0", 1, car),
    PRIMITIVE("cdr", "list(t0) -> list(t0)", 1, cdr),
    PRIMITIVE("rest", "list(t0) -> list(t0)", 1, cdr), /* the list DSL's name for it */
    PRIMITIVE("empty?", "list(t0) -> bool", 1, is_empty),
    PRIMITIVE("length", "list(t0) -> int", 1, length),
    PRIMITIVE("index", "int -> list(t0) -> t0", 2, item_at),
    {"if", "bool -> t0 -> t0 -> t0", choose, .arity = 3, .conditional = true},
    {0},
};
