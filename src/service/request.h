/* One line from a client: a task with its options, or a command. */
#pragma once

#include "service/channel.h"
#include "service/policy.h"

typedef enum sunder_request_kind {
    SUNDER_REQUEST_TASK,
    SUNDER_REQUEST_STATUS,
    SUNDER_REQUEST_CANCEL,
    SUNDER_REQUEST_SHUTDOWN,
} sunder_request_kind;

typedef struct sunder_request {
    sunder_request_kind kind;
    char *id;   /* as JSON; NULL if it has none */
    char *name; /* of the task, or of the tasks to cancel; NULL if it gives none */
    bool all;   /* cancel every client's tasks */
    sunder_task *task;
    sunder_options options; /* settled; their strings live as long as the task */
    bool progress;
    bool text; /* reply with the result as it is printed for people */
} sunder_request;

/* A task is called `name` unless it names itself. After a failure the id and the name are set as
 * far as they are known, and the request must be released all the same. */
bool sunder_request_parse(sunder_request *request, sunder_line line, const char *name,
                          const sunder_service_policy *policy, sunder_error *error);

void sunder_request_release(sunder_request *request);
