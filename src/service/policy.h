/* What a request may ask for. Whatever is not known to be harmless is refused, so that a new option
 * gives no request a way to the service's files. */
#pragma once

#include "options/options.h"
#include "task/task.h"

typedef struct sunder_service_policy {
    sunder_options defaults; /* the service's own, not yet settled */
    size_t memory;           /* the most that a task may have on one rank */
} sunder_service_policy;

/* Like sunder_option_set. */
bool sunder_service_policy_set(const sunder_option *option, sunder_options *options,
                               const char *text, sunder_error *error);

/* Settles a request's options, once all are set. */
bool sunder_service_policy_settle(const sunder_service_policy *policy, sunder_options *options,
                                  sunder_error *error);

bool sunder_service_policy_admits(const sunder_service_policy *policy, const sunder_task *task,
                                  sunder_error *error);
