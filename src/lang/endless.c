#include "lang/endless.h"

#include <stdlib.h>

/* Sums and products of two numbers below this cannot overflow. */
static const int64_t SMALL = INT64_C(1) << 31;

static inline bool is(const sunder_closure *function, const char *operation)
{
    return function->primitive && sunder_primitive_is(function->primitive, operation);
}

static bool is_small(int64_t number)
{
    return -SMALL < number && number < SMALL;
}

static bool never_shortens(const sunder_closure *step)
{
    if (is(step, "iter"))
        return never_shortens(step->arguments[1].closure);
    return is(step, "map") || is(step, "cons") || is(step, "append");
}

/* What the step adds to a number; 0 if that is not known, or not small. */
static int64_t stride_of(const sunder_closure *step)
{
    int64_t stride = 0;
    if (is(step, "+"))
        stride = step->arguments[0].integer;
    else if (is(step, "iter") && is_small(step->arguments[0].integer))
        stride = SUNDER_MAX(step->arguments[0].integer, 0) * stride_of(step->arguments[1].closure);
    return is_small(stride) ? stride : 0;
}

static int64_t common_divisor(int64_t a, int64_t b)
{
    return b == 0 ? llabs(a) : common_divisor(b, a % b);
}

/* Tries the roots up to half the modulus, but no more than a few. */
static bool may_be_square_modulo(int64_t number, int64_t modulus)
{
    for (int64_t root = 0; root <= modulus / 2; root++)
        if (root > 16 || (root * root - number) % modulus == 0)
            return true;
    return false;
}

static bool always_misses(const sunder_closure *stop, int64_t seed, int64_t stride)
{
    if (is(stop, "is-square"))
        return (seed < 0 && stride < 0) || !may_be_square_modulo(seed, llabs(stride));
    if (is(stop, "is-prime"))
        return stride < 0 ? seed < 2 : seed > 0 && common_divisor(seed, stride) > 1;
    if (stop->count != 1 || !is_small(stop->arguments[0].integer))
        return false;
    const int64_t mark = stop->arguments[0].integer;
    if (is(stop, "eq?"))
        return (mark < seed) != (stride < 0) || (mark - seed) % stride != 0;
    if (is(stop, "is-mod"))
        return mark == 0 || seed % common_divisor(mark, stride) != 0;
    return is(stop, stride > 0 ? "gt?" : "le?");
}

bool sunder_unfold_is_endless(sunder_value seed, const sunder_closure *stop,
                              const sunder_closure *step)
{
    if (is(stop, "empty?"))
        return never_shortens(step);
    const int64_t stride = stride_of(step);
    return stride != 0 && is_small(seed.integer) && always_misses(stop, seed.integer, stride);
}
