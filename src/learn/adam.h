/* Adam (Kingma and Ba, 2015), on any run of the parameters, so that ranks can each take one. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct sunder_adam {
    float *values;
    float *gradient;
    float *means;   /* of the gradient, running; zeros at first */
    float *squares; /* likewise, of its square */
    size_t count;
} sunder_adam;

/* The rate at a step, counted from 0. It rises to `peak` over the first twentieth of the steps,
 * then falls in a line towards 0. */
double sunder_adam_rate(double peak, uint64_t step, uint64_t steps);

/* Adds another gradient to this one. */
void sunder_adam_absorb(const sunder_adam *adam, const float *gradient);
/* The sum of the gradient's squares. */
double sunder_adam_energy(const sunder_adam *adam);

/* `energy` is that of the whole gradient, which is scaled down to a norm of 1 if it is longer. */
void sunder_adam_step(const sunder_adam *adam, uint64_t step, double rate, double energy);
