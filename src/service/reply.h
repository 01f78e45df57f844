/* The lines that a service sends. Each function appends one, which starts with the request's id. */
#pragma once

#include "service/request.h"
#include "task/result.h"

/* The last word on a task. */
void sunder_reply_result(sunder_buffer *out, const sunder_request *request, const sunder_task *task,
                         const sunder_result *result);

/* A record with the status `error`. */
void sunder_reply_error(sunder_buffer *out, const char *id, const char *name, const char *message);

void sunder_reply_progress(sunder_buffer *out, const sunder_request *request,
                           const sunder_task *task, const sunder_result *result);

/* Starts the answer to a command. Send it with sunder_record_finish. */
cJSON *sunder_reply_begin(const char *id, const char *event);
