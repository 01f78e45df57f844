#include "guide/instance.h"

#include <stdlib.h>

const sunder_network *const sunder_networks[] = {&sunder_rules_network, &sunder_steps_network};

/* Takes the description. */
static sunder_instance *create(const sunder_network *kind, cJSON *description,
                               sunder_parameters parameters, sunder_error *error)
{
    sunder_instance *instance = SUNDER_NEW(sunder_instance, 1);
    *instance = (sunder_instance){kind, NULL, description, parameters};
    instance->parameters.group = kind->name;
    instance->network = kind->create(description, &instance->parameters, error);
    instance->parameters.source = NULL;
    if (instance->parameters.failed)
        *error = instance->parameters.error;
    else if (instance->network)
        return instance;
    sunder_instance_free(instance);
    return NULL;
}

sunder_instance *sunder_instance_new(const sunder_network *kind, const sunder_dsl *dsl,
                                     uint64_t seed, sunder_error *error)
{
    const sunder_parameters parameters = {.random = sunder_random_stream(seed, UINT64_MAX)};
    return create(kind, kind->describe(dsl), parameters, error);
}

sunder_instance *sunder_instance_load(const sunder_network *kind, const sunder_archive *model,
                                      sunder_error *error)
{
    cJSON *description = cJSON_Parse(sunder_archive_note(model, kind->name));
    if (description)
        return create(kind, description, (sunder_parameters){.source = model}, error);
    sunder_fail(error, "the model describes no network '%s'", kind->name);
    return NULL;
}

void sunder_instance_free(sunder_instance *instance)
{
    if (!instance)
        return;
    if (instance->network)
        instance->kind->free(instance->network);
    cJSON_Delete(instance->description);
    sunder_parameters_release(&instance->parameters);
    free(instance);
}

void sunder_instance_store(const sunder_instance *instance, sunder_precision precision,
                           sunder_archive *model)
{
    char *description = cJSON_PrintUnformatted(instance->description);
    sunder_archive_put_note(model, instance->kind->name, description);
    cJSON_free(description);
    sunder_parameters_store(&instance->parameters, precision, model);
}
