#include "guide/learner.h"

#include <stdlib.h>

const sunder_network *const sunder_networks[] = {&sunder_rules_network, &sunder_steps_network};

/* Takes the description. */
static sunder_learner *create(const sunder_network *kind, cJSON *description,
                              sunder_parameters parameters, sunder_error *error)
{
    sunder_learner *learner = SUNDER_NEW(sunder_learner, 1);
    *learner = (sunder_learner){kind, NULL, description, parameters};
    learner->parameters.group = kind->name;
    learner->network = kind->create(description, &learner->parameters, error);
    learner->parameters.source = NULL;
    if (learner->parameters.failed)
        *error = learner->parameters.error;
    else if (learner->network)
        return learner;
    sunder_learner_free(learner);
    return NULL;
}

sunder_learner *sunder_learner_new(const sunder_network *kind, const sunder_dsl *dsl, uint64_t seed,
                                   sunder_error *error)
{
    const sunder_parameters parameters = {.random = sunder_random_stream(seed, UINT64_MAX)};
    return create(kind, kind->describe(dsl), parameters, error);
}

sunder_learner *sunder_learner_load(const sunder_network *kind, const sunder_archive *model,
                                    sunder_error *error)
{
    cJSON *description = cJSON_Parse(sunder_archive_note(model, kind->name));
    if (description)
        return create(kind, description, (sunder_parameters){.source = model}, error);
    sunder_fail(error, "the model describes no network '%s'", kind->name);
    return NULL;
}

void sunder_learner_free(sunder_learner *learner)
{
    if (!learner)
        return;
    if (learner->network)
        learner->kind->free(learner->network);
    cJSON_Delete(learner->description);
    sunder_parameters_release(&learner->parameters);
    free(learner);
}

void sunder_learner_store(const sunder_learner *learner, sunder_archive *model)
{
    char *description = cJSON_PrintUnformatted(learner->description);
    sunder_archive_put_note(model, learner->kind->name, description);
    cJSON_free(description);
    sunder_parameters_store(&learner->parameters, model);
}
