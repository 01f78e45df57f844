/* Operations on the numbers of one lane. They wrap around, and flag it when they do. */
#pragma once

#include <math.h>

#include "search/lanes/packed.h"

typedef struct checked {
    number value;
    number overflow; /* a flag */
} checked;

typedef checked operation(number a, number b);
typedef number predicate(number x); /* -1 or 0 */

INLINE checked plus(number a, number b)
{
    number sum = (number)((unsigned_number)a + (unsigned_number)b);
    return (checked){sum, (number)((a ^ sum) & (b ^ sum))};
}

INLINE checked minus(number a, number b)
{
    number difference = (number)((unsigned_number)a - (unsigned_number)b);
    return (checked){difference, (number)((a ^ b) & (a ^ difference))};
}

INLINE checked times(number a, number b)
{
    number product = (number)((uint64_t)a * (uint64_t)b);
#if SUNDER_BITS == 16
    return (checked){product, flag((number)((a * b) >> 16) != (number)(product >> 15))};
#else
    /* Wrapping moves the product by a multiple of 2^bits, far more than rounding does. */
    typedef __typeof__(__builtin_choose_expr(SUNDER_BITS == 32, 0.0F, 0.0)) real;
    real moved = (real)a * (real)b - (real)product;
    return (checked){product, flag(moved * moved > (real)NUMBER_MAX * (real)NUMBER_MAX)};
#endif
}

/* For a positive constant `b`. */
INLINE checked scaled(number a, number b)
{
    return (checked){(number)((uint64_t)a * (uint64_t)b),
                     flag((a > (number)(NUMBER_MAX / b)) | (a < (number)(NUMBER_MIN / b)))};
}

/* For a positive constant `b`. */
INLINE checked divided(number a, number b)
{
    return (checked){(number)(a / b), 0};
}

INLINE checked subtracted_from(number a, number b)
{
    return minus(b, a);
}

INLINE checked squared(number a, number unused __attribute__((unused)))
{
    return times(a, a);
}

INLINE checked least(number a, number b)
{
    return (checked){(number)(a < b ? a : b), 0};
}

INLINE checked greatest(number a, number b)
{
    return (checked){(number)(a > b ? a : b), 0};
}

INLINE number negative(number x)
{
    return flag(x < 0);
}

INLINE number positive(number x)
{
    return flag(x > 0);
}

INLINE number even(number x)
{
    return (number)((x & 1) - 1);
}

INLINE number odd(number x)
{
    return (number) - (x & 1);
}

INLINE number choose(bool condition, number yes, number no)
{
    return (number)(condition ? yes : no);
}
