/* Integers and booleans on packed lanes, and what works on any scalar. */
#include "search/lanes/arithmetic.h"

INLINE sunder_faults binary(number *out, const number *a, const number *b, operation *combine)
{
    row overflow;
    EACH_LANE (l) {
        checked result = combine(a[l], b[l]);
        out[l] = result.value;
        overflow[l] = result.overflow;
    }
    return (sunder_faults){.overflow = mask_of(overflow)};
}

INLINE checked negated(number a, number unused __attribute__((unused)))
{
    return minus(0, a);
}

INLINE checked magnitude(number a, number unused __attribute__((unused)))
{
    const checked opposite = minus(0, a);
    return (checked){choose(a < 0, opposite.value, a), opposite.overflow};
}

INLINE checked natural(number bits, number unused __attribute__((unused)))
{
    return (checked){bits, negative(bits)};
}

/* Euclidean: the remainder is never negative. Dividing by 0, or the least number by -1, would
 * trap, so these two divide by 1 instead. */
INLINE number divisor(number b)
{
    return choose((b == 0) | (b == -1), 1, b);
}

INLINE checked quotient(number a, number b)
{
    const number rounded = (number)(a / divisor(b) - (a % divisor(b) < 0) * (b < 0 ? -1 : 1));
    return b == -1 ? minus(0, a) : (checked){rounded, 0};
}

INLINE checked rest(number a, number b)
{
    const number truncated = (number)(a % divisor(b));
    const number wrapped = plus(truncated, magnitude(b, 0).value).value;
    return (checked){choose(truncated < 0, wrapped, truncated), 0};
}

/* Has the sign of the divisor, which comes first. */
INLINE checked floor_rest(number b, number a)
{
    const number truncated = (number)(a % divisor(b));
    return (checked){
        choose(truncated != 0 && (truncated ^ b) < 0, plus(truncated, b).value, truncated), 0};
}

INLINE sunder_faults divide(number *out, const number *a, const number *b, const number *divisors,
                            operation *combine)
{
    row zero;
    EACH_LANE (l)
        zero[l] = flag(divisors[l] == 0);
    return (sunder_faults){mask_of(zero), binary(out, a, b, combine).overflow};
}

/* clang-format off */
/* A call on the rows A and B. */
#define PARTIAL_KERNELS(X)                               \
    X("+",       plus,   binary(out, A, B, plus))        \
    X("-",       minus,  binary(out, A, B, minus))       \
    X("*",       times,  binary(out, A, B, times))       \
    X("neg",     neg,    binary(out, A, A, negated))     \
    X("abs",     abs,    binary(out, A, A, magnitude))   \
    X("bv2nat",  nat,    binary(out, A, A, natural))     \
    X("div",     div,    divide(out, A, B, B, quotient)) \
    X("int.mod", mod,    divide(out, A, B, B, rest))     \
    X("mod",     modulo, divide(out, A, B, A, floor_rest))

/* An expression in the numbers a, b and c of one lane. */
#define TOTAL_KERNELS(X)                                 \
    X("min", min,      2, least(a, b).value)             \
    X("max", max,      2, greatest(a, b).value)          \
    X("eq?", equal,    2, a == b)                        \
    X("distinct", differ, 2, a != b)                     \
    X("<",   below,    2, a < b)                         \
    X("<=",  at_most,  2, a <= b)                        \
    X("le?", le,       2, a <= b)                        \
    X(">",   above,    2, a > b)                         \
    X("gt?", gt,       2, a > b)                         \
    X(">=",  at_least, 2, a >= b)                        \
    X("is-mod", divides, 2, a != 0 && b % divisor(a) == 0) \
    X("not", not,      1, a ^ 1)                         \
    X("and", and,      2, a & b)                         \
    X("or",  or,       2, a | b)                         \
    X("xor", xor,      2, a ^ b)                         \
    X("=>",  implies,  2, (a ^ 1) | b)                   \
    X("if",  choice,   3, choose(a != 0, b, c))
/* clang-format on */

#define A in->arguments[0]
#define B in->arguments[1]
PARTIAL_KERNELS(DEFINE_KERNEL)

#define DEFINE_TOTAL(operation, name, arity, expression)                                 \
    static sunder_faults name##_kernel(void *restrict result, const sunder_operands *in) \
    {                                                                                    \
        MAP_LANES(number, result, in, arity, expression);                                \
        return NO_FAULTS;                                                                \
    }
TOTAL_KERNELS(DEFINE_TOTAL)

#define LIST_PARTIAL(operation, name, call) {operation, name##_kernel, .scalar = true},
const sunder_named_kernel IN_THIS_BUILD(integer_kernels)[] = {PARTIAL_KERNELS(LIST_PARTIAL)
                                                                  TOTAL_KERNELS(LIST_TOTAL){0}};
