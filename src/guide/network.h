/* What a network tells the trainer, and whoever reads a model. */
#pragma once

#include <cJSON.h>

#include "guide/data/generator.h"
#include "learn/layers.h"
#include "learn/parameters.h"

/* One thing to learn, in a compact form that is the network's own. Aligned to 8 bytes. */
typedef struct sunder_lesson {
    const void *bytes;
    size_t size;
} sunder_lesson;

typedef struct sunder_lessons {
    SUNDER_VECTOR(sunder_lesson) list;
    sunder_arena arena;
} sunder_lessons;

/* Copies the bytes. */
static inline void sunder_lessons_add(sunder_lessons *lessons, const void *bytes, size_t size)
{
    SUNDER_PUSH(&lessons->list,
                (sunder_lesson){sunder_arena_copy(&lessons->arena, bytes, size), size});
}

typedef struct sunder_regimen {
    uint64_t tasks;  /* to generate, over all ranks */
    uint32_t epochs; /* passes over their lessons */
    uint32_t batch;  /* lessons in a step, over all ranks */
    double rate;     /* Adam's, at its peak */
} sunder_regimen;

typedef struct sunder_network {
    /* The group of its parameters, and the key of its description in a model's metadata. */
    const char *name;
    sunder_program_shape shape; /* of the programs that it learns from */
    sunder_span size;           /* of those, unless the generator's suits it */
    sunder_regimen defaults;

    /* NULL if it suits every DSL. */
    bool (*suits)(const sunder_dsl *dsl);
    /* All that `create` needs: sizes, and the vocabulary by name. The caller deletes it. */
    cJSON *(*describe)(const sunder_dsl *dsl);
    /* Declares its parameters, which outlive it, and copies what it needs of the description. That
     * may come from a file, so NULL if it makes no sense. The caller checks parameters->failed. */
    void *(*create)(const cJSON *description, sunder_parameters *parameters, sunder_error *error);
    void (*free)(void *network);

    /* Adds the lessons of one sample: none if it can learn nothing from it. They must not depend on
     * the parameters or on earlier samples, and hold no pointers. The DSL outlives the network. */
    void (*teach)(void *network, const sunder_dsl *dsl, const sunder_sample *sample,
                  sunder_random *random, sunder_lessons *lessons);
    /* The sum of the losses of one or more lessons, 1 × 1. `random` is for varying them, and is
     * NULL in validation. */
    const sunder_tensor *(*loss)(const void *network, sunder_tape *tape,
                                 const sunder_lesson *lessons, uint32_t count,
                                 sunder_random *random);
} sunder_network;

static inline bool sunder_network_suits(const sunder_network *network, const sunder_dsl *dsl)
{
    return !network->suits || network->suits(dsl);
}

extern const sunder_network sunder_rules_network;
extern const sunder_network sunder_steps_network;
