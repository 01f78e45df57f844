/* log2 and exp2 from basic arithmetic alone. The C library's differ in the last bit from one
 * machine to the next, which would change costs and shares. */
#pragma once

/* `x` is positive and finite. */
double sunder_log2(double x);
double sunder_exp2(double x);
