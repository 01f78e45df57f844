#include "learn/adam.h"

#include <math.h>

#include "learn/vectors.h"

#define MEAN_MEMORY 0.9f
#define SQUARE_MEMORY 0.99f
#define EPSILON 1e-8f
/* Keeps the moments of an idle parameter from fading into subnormal numbers, which are slow. */
#define FLOOR 1e-30f

double sunder_adam_rate(double peak, uint64_t step, uint64_t steps)
{
    const double warm_up = ceil((double)steps / 20);
    const double rising = (double)(step + 1) / warm_up;
    const double falling = (double)(steps - step) / ((double)steps + 1 - warm_up);
    return peak * fmin(rising, falling);
}

SUNDER_VECTORISED static void add(float *sum, const float *x, size_t count)
{
    sunder_floats_add(sum, 1, x, count);
}

void sunder_adam_absorb(const sunder_adam *adam, const float *gradient)
{
    add(adam->gradient, gradient, adam->count);
}

SUNDER_VECTORISED static float sum_of_squares(const float *x, size_t count)
{
    return sunder_floats_dot(x, x, count);
}

double sunder_adam_energy(const sunder_adam *adam)
{
    return sum_of_squares(adam->gradient, adam->count);
}

SUNDER_VECTORISED static void update(sunder_adam adam, float clip, float stride)
{
#pragma omp simd
    for (size_t i = 0; i < adam.count; i++) {
        const float slope = clip * adam.gradient[i];
        const float mean = MEAN_MEMORY * adam.means[i] + (1 - MEAN_MEMORY) * slope + FLOOR;
        const float square =
            SQUARE_MEMORY * adam.squares[i] + (1 - SQUARE_MEMORY) * slope * slope + FLOOR;
        adam.values[i] -= stride * mean / (sqrtf(square) + EPSILON);
        adam.means[i] = mean;
        adam.squares[i] = square;
    }
}

void sunder_adam_step(const sunder_adam *adam, uint64_t step, double rate, double energy)
{
    /* The moments start at 0, which biases them in the first steps. */
    const double taken = (double)step + 1;
    const double unbias = sqrt(1 - pow(SQUARE_MEMORY, taken)) / (1 - pow(MEAN_MEMORY, taken));
    update(*adam, (float)(1 / sqrt(fmax(energy, 1))), (float)(rate * unbias));
}
