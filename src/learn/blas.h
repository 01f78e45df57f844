/* OpenBLAS, loaded when it is first wanted: linking it would slow every start. Like any loaded
 * library, it is shared by the whole process. */
#pragma once

#include "base/error.h"
#include "learn/tensor.h"

typedef struct sunder_blas sunder_blas;

/* NULL if it is not installed. Safe in any thread. */
const sunder_blas *sunder_blas_load(sunder_error *error);

typedef struct sunder_factor {
    const float *values;
    uint32_t columns; /* as stored */
    bool transposed;
} sunder_factor;

/* sum[rows][columns] += a[rows][inner] · b[inner][columns] */
void sunder_blas_multiply(const sunder_blas *blas, float *sum, sunder_factor a, sunder_factor b,
                          uint32_t rows, uint32_t inner, uint32_t columns);
