/* SMT-LIB's bit-vectors. Each operation reads its widths from the instance that it runs as. */
#include "lang/builtin.h"

static int64_t as_signed(uint64_t bits, uint32_t width)
{
    return (int64_t)(bits << (64 - width)) >> (64 - width);
}

static uint64_t negated_if(bool negative, uint64_t bits)
{
    return negative ? -bits : bits;
}

static uint64_t magnitude(int64_t x)
{
    return negated_if(x < 0, (uint64_t)x);
}

static uint64_t quotient(uint64_t a, uint64_t b)
{
    return b ? a / b : UINT64_MAX;
}

static uint64_t rest(uint64_t a, uint64_t b)
{
    return b ? a % b : a;
}

static uint64_t signed_quotient(int64_t a, int64_t b)
{
    return negated_if((a < 0) != (b < 0), quotient(magnitude(a), magnitude(b)));
}

/* Has the sign of the dividend. */
static uint64_t signed_rest(int64_t a, int64_t b)
{
    return negated_if(a < 0, rest(magnitude(a), magnitude(b)));
}

/* Has the sign of the divisor. */
static uint64_t signed_modulo(int64_t a, int64_t b)
{
    const uint64_t left = signed_rest(a, b);
    return left && (a < 0) != (b < 0) ? left + (uint64_t)b : left;
}

static uint64_t rotated_left(uint64_t bits, uint32_t width, uint32_t distance)
{
    distance %= width;
    return distance ? bits << distance | bits >> (width - distance) : bits;
}

/* The expression sees the arguments `a` and `b`, the `width` of the first, and the indices `i` and
 * `j`. It is cut down to `result_width` bits. */
#define DEFINE(name, arity, result_width, expression)                          \
    SEMANTICS(name)                                                            \
    {                                                                          \
        __attribute__((unused)) const uint64_t a = arguments[0].bits;          \
        __attribute__((unused)) const uint64_t b = arguments[(arity)-1].bits;  \
        __attribute__((unused)) const uint32_t width = self->sizes.width;      \
        __attribute__((unused)) const uint32_t i = self->sizes.indices[0];     \
        __attribute__((unused)) const uint32_t j = self->sizes.indices[1];     \
        result->bits = (uint64_t)(expression)&sunder_width_mask(result_width); \
        return true;                                                           \
    }

#define SIGNED(bits) as_signed(bits, width)

DEFINE(bvnot, 1, width, ~a)
DEFINE(bvneg, 1, width, -a)
DEFINE(bvand, 2, width, (a & b))
DEFINE(bvor, 2, width, a | b)
DEFINE(bvxor, 2, width, a ^ b)
DEFINE(bvnand, 2, width, ~a | ~b)
DEFINE(bvnor, 2, width, ~(a | b))
DEFINE(bvxnor, 2, width, ~(a ^ b))
DEFINE(bvadd, 2, width, a + b)
DEFINE(bvsub, 2, width, a - b)
DEFINE(bvmul, 2, width, (a * b))
DEFINE(bvudiv, 2, width, quotient(a, b))
DEFINE(bvurem, 2, width, rest(a, b))
DEFINE(bvsdiv, 2, width, signed_quotient(SIGNED(a), SIGNED(b)))
DEFINE(bvsrem, 2, width, signed_rest(SIGNED(a), SIGNED(b)))
DEFINE(bvsmod, 2, width, signed_modulo(SIGNED(a), SIGNED(b)))
DEFINE(bvshl, 2, width, b < width ? a << b : 0)
DEFINE(bvlshr, 2, width, b < width ? a >> b : 0)
DEFINE(bvashr, 2, width, SIGNED(a) >> SUNDER_MIN(b, 63))

DEFINE(bvult, 2, 1, a < b)
DEFINE(bvule, 2, 1, a <= b)
DEFINE(bvugt, 2, 1, a > b)
DEFINE(bvuge, 2, 1, a >= b)
DEFINE(bvslt, 2, 1, SIGNED(a) < SIGNED(b))
DEFINE(bvsle, 2, 1, SIGNED(a) <= SIGNED(b))
DEFINE(bvsgt, 2, 1, SIGNED(a) > SIGNED(b))
DEFINE(bvsge, 2, 1, SIGNED(a) >= SIGNED(b))
DEFINE(bvcomp, 2, 1, a == b)
DEFINE(bvredor, 1, 1, a != 0)
DEFINE(bvredand, 1, 1, a == sunder_width_mask(width))

DEFINE(concat, 2, width + i, a << i | b)
DEFINE(extract, 1, i - j + 1, a >> j)
DEFINE(zero_extend, 1, width + i, a)
DEFINE(sign_extend, 1, width + i, SIGNED(a))
/* The quotient has a 1 where each copy starts. */
DEFINE(repeat, 1, (width * i), (a * (sunder_width_mask(width * i) / sunder_width_mask(width))))
DEFINE(rotate_left, 1, width, rotated_left(a, width, i))
DEFINE(rotate_right, 1, width, rotated_left(a, width, width - i))
DEFINE(int2bv, 1, i, a)

SEMANTICS(bv2nat)
{
    return arguments[0].bits <= INT64_MAX && sunder_give_integer(result, arguments[0].integer);
}

/* t0 is the first argument's type, t1 any bit-vector, and t2 one whose width follows from the rest.
 */
#define SIZED(operation, its_type, its_arity, is_commutative)                               \
    {                                                                                       \
        .name = #operation, .type = (its_type), .arity = (its_arity), .apply = (operation), \
        .commutative = (is_commutative), .sized = true                                      \
    }
#define UNARY(operation, type) SIZED(operation, type, 1, false)
#define BINARY(operation, type) SIZED(operation, type, 2, false)
#define SYMMETRIC(operation, type) SIZED(operation, type, 2, true)

#define ARITHMETIC "t0 -> t0 -> t0"
#define COMPARISON "t0 -> t0 -> bool"

const sunder_primitive sunder_smt_bitvector_primitives[] = {
    UNARY(bvnot, "t0 -> t0"),         UNARY(bvneg, "t0 -> t0"),
    SYMMETRIC(bvand, ARITHMETIC),     SYMMETRIC(bvor, ARITHMETIC),
    SYMMETRIC(bvxor, ARITHMETIC),     SYMMETRIC(bvnand, ARITHMETIC),
    SYMMETRIC(bvnor, ARITHMETIC),     SYMMETRIC(bvxnor, ARITHMETIC),
    SYMMETRIC(bvadd, ARITHMETIC),     BINARY(bvsub, ARITHMETIC),
    SYMMETRIC(bvmul, ARITHMETIC),     BINARY(bvudiv, ARITHMETIC),
    BINARY(bvurem, ARITHMETIC),       BINARY(bvsdiv, ARITHMETIC),
    BINARY(bvsrem, ARITHMETIC),       BINARY(bvsmod, ARITHMETIC),
    BINARY(bvshl, ARITHMETIC),        BINARY(bvlshr, ARITHMETIC),
    BINARY(bvashr, ARITHMETIC),       BINARY(bvult, COMPARISON),
    BINARY(bvule, COMPARISON),        BINARY(bvugt, COMPARISON),
    BINARY(bvuge, COMPARISON),        BINARY(bvslt, COMPARISON),
    BINARY(bvsle, COMPARISON),        BINARY(bvsgt, COMPARISON),
    BINARY(bvsge, COMPARISON),        SYMMETRIC(bvcomp, "t0 -> t0 -> bitvector(1)"),
    UNARY(bvredor, "t0 -> bool"),     UNARY(bvredand, "t0 -> bool"),
    BINARY(concat, "t0 -> t1 -> t2"), UNARY(extract, "t0 -> t2"),
    UNARY(zero_extend, "t0 -> t2"),   UNARY(sign_extend, "t0 -> t2"),
    UNARY(repeat, "t0 -> t2"),        UNARY(rotate_left, "t0 -> t2"),
    UNARY(rotate_right, "t0 -> t2"),  UNARY(int2bv, "int -> t2"),
    UNARY(bv2nat, "t0 -> int"),       {0},
};
