/* A network together with its parameters, and how a model file holds them. */
#pragma once

#include "guide/network.h"

/* The notes of a model, besides each network's description under its name. */
#define SUNDER_NOTE_DSL "dsl"
#define SUNDER_NOTE_IDENTITY "dsl_identity"

#define SUNDER_NETWORK_COUNT 2
extern const sunder_network *const sunder_networks[SUNDER_NETWORK_COUNT];

typedef struct sunder_instance {
    const sunder_network *kind;
    void *network; /* what kind->create made */
    cJSON *description;
    sunder_parameters parameters;
} sunder_instance;

/* Both return NULL on failure, and borrow nothing. */
sunder_instance *sunder_instance_new(const sunder_network *kind, const sunder_dsl *dsl,
                                     uint64_t seed, sunder_error *error);
sunder_instance *sunder_instance_load(const sunder_network *kind, const sunder_archive *model,
                                      sunder_error *error);
void sunder_instance_free(sunder_instance *instance);

void sunder_instance_store(const sunder_instance *instance, sunder_precision precision,
                           sunder_archive *model);
