#include "grammar/logarithm.h"

#include <math.h>

/* ln m = 2 (z + z^3/3 + z^5/5 + …) with z = (m − 1) / (m + 1), for m near 1. */
double sunder_log2(double x)
{
    int exponent = 0;
    double mantissa = frexp(x, &exponent);
    if (mantissa < M_SQRT1_2) {
        mantissa *= 2;
        exponent--;
    }
    const double z = (mantissa - 1) / (mantissa + 1);
    double sum = 0;
    for (int power = 21; power > 0; power -= 2)
        sum = sum * (z * z) + 1.0 / power;
    return exponent + 2 * M_LOG2E * z * sum;
}

/* The Taylor series of e^y, for y near 0. */
double sunder_exp2(double x)
{
    if (fabs(x) > 1100)
        return x < 0 ? 0 : INFINITY;
    const double whole = rint(x);
    const double y = (x - whole) * M_LN2;
    double sum = 1;
    for (int power = y == 0 ? 0 : 13; power > 0; power--)
        sum = 1 + sum * (y / power);
    return ldexp(sum, (int)whole);
}
