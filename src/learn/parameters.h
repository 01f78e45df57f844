/* The named tensors that a network learns. It declares them once, whether they are new or read. */
#pragma once

#include "base/arena.h"
#include "base/random.h"
#include "learn/archive.h"

typedef struct sunder_parameter {
    const char *name; /* "group.name" */
    sunder_tensor *tensor;
} sunder_parameter;

/* Set the first field and one of the next two; the rest start as zeros. */
typedef struct sunder_parameters {
    const char *group;
    const sunder_archive *source; /* borrowed while parameters are declared; NULL for new ones */
    sunder_random random;
    bool failed; /* a declared parameter is not in the source, as `error` explains */
    sunder_error error;
    SUNDER_VECTOR(sunder_parameter) list;
    sunder_arena arena;
    void *pages; /* where the arena starts, if the parameters are read */
    size_t pages_size;
} sunder_parameters;

/* A new parameter is drawn uniformly with this mean and standard deviation. If one cannot be read,
 * `failed` is set and the tensor has no values, so one check after all declarations is enough. */
const sunder_tensor *sunder_parameter_declare(sunder_parameters *parameters, const char *name,
                                              uint32_t rows, uint32_t columns, float mean,
                                              float deviation);

/* Declares "name.weight" and "name.bias". New weights have the deviation gain / √inputs: √2 suits a
 * ReLU, and 0 a head that starts even. */
sunder_dense sunder_dense_declare(sunder_parameters *parameters, const char *name, uint32_t inputs,
                                  uint32_t outputs, float gain);

/* How many numbers they hold in all. */
size_t sunder_parameters_size(const sunder_parameters *parameters);
/* Moves them end to end into `values`, and has their gradients summed in `gradient`. */
void sunder_parameters_flatten(sunder_parameters *parameters, float *values, float *gradient);
/* In 16 bits each. */
void sunder_parameters_store(const sunder_parameters *parameters, sunder_archive *archive);
void sunder_parameters_release(sunder_parameters *parameters);
