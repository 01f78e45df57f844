/* Bit-vectors on packed lanes, which are at least as wide as any of them. */
#include "search/lanes/packed.h"

typedef unsigned_number word;

/* What is the same in every lane. */
typedef struct format {
    word width;
    word ones; /* every bit of the width */
    word sign; /* the top one */
    word first;
    word second; /* the operation's indices */
} format;

INLINE word low_bits(uint32_t count)
{
    return (word)(count < 64 ? (UINT64_C(1) << count) - 1 : UINT64_MAX);
}

INLINE format format_of(sunder_sizes sizes)
{
    const word ones = low_bits(sizes.width);
    return (format){sizes.width, ones, ones ^ (ones >> 1), sizes.indices[0], sizes.indices[1]};
}

INLINE word product(word a, word b)
{
    return (word)((uint64_t)a * b);
}

/* All ones where the sign is set. */
INLINE word sign_of(format f, word a)
{
    return (word)(flag((a & f.sign) != 0) & f.ones);
}

INLINE word negated_where(format f, word sign, word a)
{
    return (word)(((a ^ sign) - sign) & f.ones);
}

INLINE word magnitude(format f, word a)
{
    return negated_where(f, sign_of(f, a), a);
}

INLINE word shift_left(format f, word a, word b)
{
    return (word)((word)(a << (b % SUNDER_BITS)) & flag(b < f.width) & f.ones);
}

INLINE word shift_right(format f, word a, word b)
{
    return (word)((a >> (b % SUNDER_BITS)) & flag(b < f.width));
}

INLINE word shift_signed(format f, word a, word b)
{
    return shift_right(f, a ^ sign_of(f, a), b) ^ sign_of(f, a);
}

/* For a distance of at most the width. */
INLINE word rotate(format f, word a, word left)
{
    return shift_left(f, a, left) | shift_right(f, a, (word)(f.width - left));
}

INLINE word quotient(format f, word a, word b)
{
    return b ? a / b : f.ones;
}

INLINE word rest(word a, word b)
{
    return b ? a % b : a;
}

INLINE word signed_quotient(format f, word a, word b)
{
    return negated_where(f, sign_of(f, a ^ b), quotient(f, magnitude(f, a), magnitude(f, b)));
}

/* Has the sign of `a`. */
INLINE word signed_rest(format f, word a, word b)
{
    return negated_where(f, sign_of(f, a), rest(magnitude(f, a), magnitude(f, b)));
}

/* Has the sign of `b`. */
INLINE word signed_modulo(format f, word a, word b)
{
    const word left = signed_rest(f, a, b);
    return (word)((left + (b & sign_of(f, a ^ b) & flag(left != 0))) & f.ones);
}

/* clang-format off */
/* An expression in the format f and the words a and b of one lane. */
#define KERNELS(X)                                                                     \
    X("bvnot",        not,    1, a ^ f.ones)                                           \
    X("bvand",        and,    2, a & b)                                                \
    X("bvor",         or,     2, a | b)                                                \
    X("bvxor",        xor,    2, a ^ b)                                                \
    X("bvnand",       nand,   2, (a & b) ^ f.ones)                                     \
    X("bvnor",        nor,    2, (a | b) ^ f.ones)                                     \
    X("bvxnor",       xnor,   2, a ^ b ^ f.ones)                                       \
    X("bvneg",        neg,    1, -a & f.ones)                                          \
    X("bvadd",        add,    2, (a + b) & f.ones)                                     \
    X("bvsub",        sub,    2, (a - b) & f.ones)                                     \
    X("bvmul",        mul,    2, product(a, b) & f.ones)                               \
    X("bvudiv",       udiv,   2, quotient(f, a, b))                                    \
    X("bvurem",       urem,   2, rest(a, b))                                           \
    X("bvsdiv",       sdiv,   2, signed_quotient(f, a, b))                             \
    X("bvsrem",       srem,   2, signed_rest(f, a, b))                                 \
    X("bvsmod",       smod,   2, signed_modulo(f, a, b))                               \
    X("bvshl",        shl,    2, shift_left(f, a, b))                                  \
    X("bvlshr",       lshr,   2, shift_right(f, a, b))                                 \
    X("bvashr",       ashr,   2, shift_signed(f, a, b))                                \
    X("bvcomp",       comp,   2, a == b)                                               \
    X("bvult",        ult,    2, a < b)                                                \
    X("bvule",        ule,    2, a <= b)                                               \
    X("bvugt",        ugt,    2, a > b)                                                \
    X("bvuge",        uge,    2, a >= b)                                               \
    X("bvslt",        slt,    2, (a ^ f.sign) < (b ^ f.sign))                          \
    X("bvsle",        sle,    2, (a ^ f.sign) <= (b ^ f.sign))                         \
    X("bvsgt",        sgt,    2, (a ^ f.sign) > (b ^ f.sign))                          \
    X("bvsge",        sge,    2, (a ^ f.sign) >= (b ^ f.sign))                         \
    X("bvredor",      any,    1, a != 0)                                               \
    X("bvredand",     all,    1, a == f.ones)                                          \
    X("int2bv",       cast,   1, a & low_bits(f.first))                                \
    X("concat",       concat, 2, (word)(a << f.first) | b)                             \
    X("extract",      slice,  1, (a & low_bits(f.first + 1U)) >> f.second)             \
    X("zero_extend",  pad,    1, a)                                                    \
    X("sign_extend",  extend, 1, ((a ^ f.sign) - f.sign) & low_bits(f.width + f.first)) \
    X("repeat",       repeat, 1, product(a, low_bits(f.width * f.first) / f.ones))     \
    X("rotate_left",  left,   1, rotate(f, a, f.first % f.width))                      \
    X("rotate_right", right,  1, rotate(f, a, f.width - f.first % f.width))
/* clang-format on */

#define DEFINE(operation, name, arity, expression)                                       \
    static sunder_faults name##_kernel(void *restrict result, const sunder_operands *in) \
    {                                                                                    \
        __attribute__((unused)) const format f = format_of(in->recipe->sizes);           \
        MAP_LANES(word, result, in, arity, expression);                                  \
        return NO_FAULTS;                                                                \
    }
KERNELS(DEFINE)

const sunder_named_kernel IN_THIS_BUILD(bitvector_kernels)[] = {KERNELS(LIST_TOTAL){0}};
