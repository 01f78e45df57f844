#include "service/policy.h"

#include <string.h>

#include "guide/model.h"

static bool cannot_name_a_file(sunder_option_kind kind)
{
    return kind == SUNDER_OPTION_FLAG || kind == SUNDER_OPTION_NEGATION ||
           kind == SUNDER_OPTION_CHOICE || kind == SUNDER_OPTION_SET ||
           kind == SUNDER_OPTION_COUNT || kind == SUNDER_OPTION_WORD ||
           kind == SUNDER_OPTION_BYTES || kind == SUNDER_OPTION_REAL ||
           kind == SUNDER_OPTION_BITS || kind == SUNDER_OPTION_SKETCH;
}

static bool is_built_in(const char *key, const char *value)
{
    if (strcmp(key, "dsl") == 0)
        return sunder_dsl_is_embedded(value);
    if (strcmp(key, "weights") == 0)
        return strcmp(value, "uniform") == 0 || strcmp(value, "random") == 0;
    if (strcmp(key, "model") == 0)
        return strcmp(value, SUNDER_NO_MODEL) == 0 || sunder_model_is_shipped(value);
    return false;
}

static bool refuse_file(const char *key, const char *value, sunder_error *error)
{
    return sunder_fail(error,
                       "%s '%s' is not built in, and a request cannot name a file; "
                       "start the service with --%s instead",
                       key, value, key);
}

bool sunder_service_policy_set(const sunder_option *option, sunder_options *options,
                               const char *text, sunder_error *error)
{
    if (!sunder_option_is_per_task(option))
        return sunder_fail(error, "--%s cannot be set for one task", option->name);
    if (!cannot_name_a_file(option->kind) && !is_built_in(option->name, text))
        return refuse_file(option->name, text, error);
    return sunder_option_set(option, options, text, error);
}

bool sunder_service_policy_settle(const sunder_service_policy *policy, sunder_options *options,
                                  sunder_error *error)
{
    size_t *memory = &options->settings.search.memory;
    if (*memory == 0)
        *memory = policy->defaults.settings.search.memory;
    if (*memory > policy->memory)
        return sunder_fail(error, "--memory may be at most the service's, which is %zuM",
                           policy->memory >> 20);
    const char *notice = NULL;
    return sunder_options_settle(options, &notice, error);
}

bool sunder_service_policy_admits(const sunder_service_policy *policy, const sunder_task *task,
                                  sunder_error *error)
{
    const char *own = policy->defaults.settings.dsl;
    return !task->dsl || is_built_in("dsl", task->dsl) || (own && strcmp(own, task->dsl) == 0) ||
           refuse_file("dsl", task->dsl, error);
}
