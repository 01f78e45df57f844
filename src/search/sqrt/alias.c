#include "search/sqrt/alias.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "grammar/logarithm.h"

/* Weights that average 1. Release with free. */
static double *scale(const double *logarithms, uint32_t count)
{
    double largest = -INFINITY;
    for (uint32_t i = 0; i < count; i++)
        largest = SUNDER_MAX(largest, logarithms[i]);
    double *weights = SUNDER_NEW(double, count);
    double total = 0;
    for (uint32_t i = 0; i < count; i++) {
        weights[i] = sunder_exp2(logarithms[i] - largest);
        total += weights[i];
    }
    for (uint32_t i = 0; i < count; i++)
        weights[i] *= count / total;
    return weights;
}

/* Vose's construction: fill up each light column from a heavy one. */
void sunder_alias_build(sunder_alias *columns, const double *logarithms, uint32_t count)
{
    double *weights = scale(logarithms, count);
    /* Two stacks: the light columns from the front, the heavy ones from the back. */
    uint32_t *stacks = SUNDER_NEW(uint32_t, count);
    uint32_t light_end = 0;
    uint32_t heavy_start = count;
    for (uint32_t i = 0; i < count; i++) {
        columns[i] = (sunder_alias){0, i};
        stacks[weights[i] < 1 ? light_end++ : --heavy_start] = i;
    }
    while (light_end > 0 && heavy_start < count) {
        uint32_t light = stacks[--light_end];
        uint32_t heavy = stacks[heavy_start];
        columns[light] = (sunder_alias){(uint32_t)(weights[light] * 0x1p32), heavy};
        weights[heavy] = (weights[heavy] - 1) + weights[light];
        if (weights[heavy] < 1)
            stacks[light_end++] = stacks[heavy_start++];
    }
    free(stacks);
    free(weights);
}
