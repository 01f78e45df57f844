/* SMT-LIB's theories Core and Ints, less what DreamCoder's primitives already do. */
#include "lang/builtin.h"

#define DEFINE_TEST(name, expression)                   \
    SEMANTICS(name)                                     \
    {                                                   \
        const int64_t a = arguments[0].integer;         \
        const int64_t b = arguments[1].integer;         \
        return sunder_give_integer(result, expression); \
    }

DEFINE_TEST(both, (a & b))
DEFINE_TEST(either, a | b)
DEFINE_TEST(not_both, !(a & b))
DEFINE_TEST(neither, !(a | b))
DEFINE_TEST(differ, a != b)
DEFINE_TEST(less, a < b)
DEFINE_TEST(at_most, a <= b)
DEFINE_TEST(greater, a > b)
DEFINE_TEST(at_least, a >= b)

SEMANTICS(negate)
{
    return sunder_subtract(0, arguments[0].integer, &result->integer);
}

SEMANTICS(absolute)
{
    const int64_t x = arguments[0].integer;
    return sunder_multiply(x, x < 0 ? -1 : 1, &result->integer);
}

/* Division is Euclidean: it rounds so that the remainder is never negative. */
SEMANTICS(quotient)
{
    const int64_t x = arguments[0].integer;
    const int64_t divisor = arguments[1].integer;
    if (divisor == -1) /* INT64_MIN / -1 traps */
        return sunder_subtract(0, x, &result->integer);
    if (divisor == 0)
        return false;
    const int64_t sign = divisor < 0 ? -1 : 1;
    return sunder_give_integer(result, x / divisor - (x % divisor < 0 ? sign : 0));
}

SEMANTICS(modulo)
{
    const int64_t x = arguments[0].integer;
    const int64_t divisor = arguments[1].integer;
    if (divisor == 0)
        return false;
    const int64_t rest = divisor == -1 ? 0 : x % divisor;
    if (rest >= 0)
        return sunder_give_integer(result, rest);
    return sunder_give_integer(result, divisor < 0 ? rest - divisor : rest + divisor);
}

#define CONNECTIVE "bool -> bool -> bool"
#define COMPARISON "int -> int -> bool"

const sunder_primitive sunder_smt_integer_primitives[] = {
    COMMUTATIVE("and", CONNECTIVE, both),
    COMMUTATIVE("or", CONNECTIVE, either),
    COMMUTATIVE("nand", CONNECTIVE, not_both),
    COMMUTATIVE("nor", CONNECTIVE, neither),
    COMMUTATIVE("xor", CONNECTIVE, differ),
    PRIMITIVE("=>", CONNECTIVE, 2, at_most),
    COMMUTATIVE("distinct", COMPARISON, differ),
    PRIMITIVE("<", COMPARISON, 2, less),
    PRIMITIVE("<=", COMPARISON, 2, at_most),
    PRIMITIVE(">", COMPARISON, 2, greater),
    PRIMITIVE(">=", COMPARISON, 2, at_least),
    PRIMITIVE("neg", "int -> int", 1, negate),
    PRIMITIVE("abs", "int -> int", 1, absolute),
    PRIMITIVE("div", "int -> int -> int", 2, quotient),
    PRIMITIVE("int.mod", "int -> int -> int", 2, modulo),
    {0},
};
