/* A client's end of the socket. */
#pragma once

#include <cJSON.h>

#include "service/channel.h"
#include "task/task.h"

/* Release with sunder_connection_close. */
bool sunder_connection_open(sunder_channel *channel, const char *path, sunder_error *error);
void sunder_connection_close(sunder_channel *channel);

/* Sends what it can, and waits a moment for a reply or for room to send more. */
void sunder_connection_exchange(sunder_channel *channel);

/* The next reply that has come whole, or NULL. Release with cJSON_Delete. */
cJSON *sunder_connection_next(sunder_channel *channel, sunder_line *line);

/* Whether the service has hung up, and every reply has been taken. */
bool sunder_connection_is_over(const sunder_channel *channel);

/* Adds the keys from which the service reads the same task, whatever kind of file it came from. */
void sunder_request_add_task(cJSON *request, const sunder_task *task);
/* To a request or its options, if there are any. */
void sunder_request_add_sketches(cJSON *object, const sunder_sketches *sketches);

/* Sends a command, which it takes over, and waits for the answer. NULL if that is an error, the
 * service hangs up, or `interrupted` turns true. `line` is valid until the next exchange. */
cJSON *sunder_connection_ask(sunder_channel *channel, cJSON *command, bool (*interrupted)(void),
                             sunder_line *line, sunder_error *error);

cJSON *sunder_request_command(const char *name);
