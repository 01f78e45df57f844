/* A network together with its parameters, and how a model file holds them. */
#pragma once

#include "guide/network.h"

/* The notes of a model, besides each network's description under its name. */
#define SUNDER_NOTE_DSL "dsl"
#define SUNDER_NOTE_IDENTITY "dsl_identity"

#define SUNDER_NETWORK_COUNT 2
extern const sunder_network *const sunder_networks[SUNDER_NETWORK_COUNT];

typedef struct sunder_learner {
    const sunder_network *kind;
    void *network; /* what kind->create made */
    cJSON *description;
    sunder_parameters parameters;
} sunder_learner;

/* Both return NULL on failure, and borrow nothing. */
sunder_learner *sunder_learner_new(const sunder_network *kind, const sunder_dsl *dsl, uint64_t seed,
                                   sunder_error *error);
sunder_learner *sunder_learner_load(const sunder_network *kind, const sunder_archive *model,
                                    sunder_error *error);
void sunder_learner_free(sunder_learner *learner);

void sunder_learner_store(const sunder_learner *learner, sunder_archive *model);
