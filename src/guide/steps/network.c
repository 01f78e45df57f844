/* The step-wise network, as the trainer and the readers of models see it. */
#include "guide/steps/loss.h"

static cJSON *describe(const sunder_dsl *dsl)
{
    cJSON *description = cJSON_CreateObject();
    cJSON *arities = cJSON_AddObjectToObject(description, "operators");
    for (const sunder_dsl_entry *entry = dsl->entries; entry < dsl->entries + dsl->count; entry++)
        if (entry->term->kind == SUNDER_TERM_PRIMITIVE && entry->term->primitive->arity > 0)
            cJSON_AddNumberToObject(arities, entry->term->primitive->name,
                                    entry->term->primitive->arity);
    return description;
}

static void *create(const cJSON *description, sunder_parameters *parameters, sunder_error *error)
{
    sunder_policy *policy = sunder_policy_new(description, parameters, error);
    if (policy)
        policy->catalog = sunder_catalog_new();
    return policy;
}

static void destroy(void *network)
{
    sunder_policy *policy = network;
    sunder_catalog_free(policy->catalog);
    sunder_policy_free(policy);
}

static void teach(void *network, const sunder_dsl *dsl, const sunder_sample *sample,
                  sunder_random *random, sunder_lessons *lessons)
{
    (void)random;
    sunder_lesson_write(network, dsl, sample, lessons);
}

static const sunder_tensor *loss(const void *network, sunder_tape *tape,
                                 const sunder_lesson *lessons, uint32_t count,
                                 sunder_random *random)
{
    return sunder_policy_loss(network, tape, lessons, count, random);
}

const sunder_network sunder_steps_network = {
    .name = "steps",
    .shape = SUNDER_SHAPE_LINE,
    .size = {true, 4, 12},
    .defaults = {.tasks = 100000, .epochs = 2, .batch = 32, .rate = 0.003},
    .suits = sunder_dsl_is_first_order,
    .describe = describe,
    .create = create,
    .free = destroy,
    .teach = teach,
    .loss = loss,
};
