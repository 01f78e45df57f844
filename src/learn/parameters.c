#include "learn/parameters.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define GRANULE ((size_t)2 << 20) /* a whole number of huge pages gets aligned to them */

static const char *dotted(sunder_arena *arena, const char *first, const char *second)
{
    char *name = sunder_arena_allocate(arena, strlen(first) + strlen(second) + 2);
    stpcpy(stpcpy(stpcpy(name, first), "."), second);
    return name;
}

static void draw(sunder_parameters *parameters, sunder_tensor *tensor, float mean, float deviation)
{
    const size_t size = sunder_tensor_size(tensor);
    const double width = sqrt(12) * deviation;
    tensor->values = sunder_floats_allocate(&parameters->arena, size);
    for (size_t i = 0; i < size; i++)
        tensor->values[i] =
            (float)(mean + width * (sunder_random_fraction(&parameters->random) - 0.5));
}

/* For parameters that are read, it starts in huge pages: faulting in small ones would take several
 * times as long as filling them. */
static sunder_arena *arena_of(sunder_parameters *parameters)
{
    if (!parameters->source || parameters->arena.next)
        return &parameters->arena;
    const size_t size = sunder_archive_size(parameters->source) * sizeof(float);
    parameters->pages_size = (size / GRANULE + 1) * GRANULE;
    parameters->pages = sunder_pages_map(parameters->pages_size);
    if (parameters->pages)
        parameters->arena =
            (sunder_arena){.next = parameters->pages, .room = parameters->pages_size};
    return &parameters->arena;
}

const sunder_tensor *sunder_parameter_declare(sunder_parameters *parameters, const char *name,
                                              uint32_t rows, uint32_t columns, float mean,
                                              float deviation)
{
    sunder_arena *arena = arena_of(parameters);
    const sunder_parameter parameter = {dotted(arena, parameters->group, name),
                                        SUNDER_ARENA_NEW(arena, sunder_tensor, 1)};
    *parameter.tensor = (sunder_tensor){.rows = rows, .columns = columns};
    if (!parameters->source)
        draw(parameters, parameter.tensor, mean, deviation);
    else if (!parameters->failed)
        parameters->failed = !sunder_archive_get(parameters->source, parameter.name, arena,
                                                 parameter.tensor, &parameters->error);
    SUNDER_PUSH(&parameters->list, parameter);
    return parameter.tensor;
}

sunder_dense sunder_dense_declare(sunder_parameters *parameters, const char *name, uint32_t inputs,
                                  uint32_t outputs, float gain)
{
    sunder_arena *arena = arena_of(parameters);
    sunder_dense dense;
    dense.weights = sunder_parameter_declare(parameters, dotted(arena, name, "weight"), inputs,
                                             outputs, 0, gain / sqrtf((float)inputs));
    dense.bias =
        sunder_parameter_declare(parameters, dotted(arena, name, "bias"), 1, outputs, 0, 0);
    return dense;
}

size_t sunder_parameters_size(const sunder_parameters *parameters)
{
    size_t size = 0;
    for (size_t i = 0; i < parameters->list.count; i++)
        size += sunder_tensor_size(parameters->list.items[i].tensor);
    return size;
}

void sunder_parameters_flatten(sunder_parameters *parameters, float *values, float *gradient)
{
    for (size_t i = 0; i < parameters->list.count; i++) {
        sunder_tensor *tensor = parameters->list.items[i].tensor;
        const size_t size = sunder_tensor_size(tensor);
        tensor->values = memcpy(values, tensor->values, size * sizeof *values);
        tensor->gradient = gradient;
        values += size;
        gradient += size;
    }
}

void sunder_parameters_store(const sunder_parameters *parameters, sunder_archive *archive)
{
    for (size_t i = 0; i < parameters->list.count; i++)
        sunder_archive_put(archive, parameters->list.items[i].name,
                           parameters->list.items[i].tensor, SUNDER_F16);
}

void sunder_parameters_release(sunder_parameters *parameters)
{
    free(parameters->list.items);
    sunder_arena_release(&parameters->arena);
    sunder_pages_unmap(parameters->pages, parameters->pages_size);
}
