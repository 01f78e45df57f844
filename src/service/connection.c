#include "service/connection.h"

#include <poll.h>
#include <stdlib.h>
#include <unistd.h>

#include "service/socket.h"
#include "task/json_value.h"
#include "task/record.h"

/* Bounds how long a signal that comes just before the wait goes unnoticed. */
#define WAIT_MILLISECONDS 100

bool sunder_connection_open(sunder_channel *channel, const char *path, sunder_error *error)
{
    const int descriptor = sunder_socket_connect(path, error);
    *channel = (sunder_channel){.in = descriptor, .out = descriptor, .longest_line = SIZE_MAX};
    return descriptor >= 0;
}

void sunder_connection_close(sunder_channel *channel)
{
    close(channel->in);
    sunder_channel_release(channel);
}

void sunder_connection_exchange(sunder_channel *channel)
{
    sunder_channel_flush(channel);
    if (sunder_channel_has_input(channel))
        return;
    struct pollfd watched = {
        .fd = channel->in,
        .events = sunder_channel_unsent(channel) ? POLLIN | POLLOUT : POLLIN,
    };
    if (poll(&watched, 1, WAIT_MILLISECONDS) > 0 && watched.revents != POLLOUT)
        sunder_channel_read(channel);
}

cJSON *sunder_connection_next(sunder_channel *channel, sunder_line *line)
{
    return sunder_channel_next(channel, line) ? cJSON_Parse(line->text) : NULL;
}

bool sunder_connection_is_over(const sunder_channel *channel)
{
    return channel->ended && !sunder_channel_has_input(channel);
}

/* As text, since cJSON's own numbers are rounded. */
static void add_examples(cJSON *request, const char *key, const sunder_examples *examples)
{
    sunder_buffer text = {0};
    sunder_examples_print(&text, examples);
    cJSON_AddRawToObject(request, key, text.items);
    free(text.items);
}

void sunder_request_add_sketches(cJSON *object, const sunder_sketches *sketches)
{
    if (sketches->count)
        cJSON_AddItemToObject(object, "sketch",
                              cJSON_CreateStringArray(sketches->items, (int)sketches->count));
}

void sunder_request_add_task(cJSON *request, const sunder_task *task)
{
    cJSON_AddStringToObject(request, "name", task->name);
    if (task->completions.count > 0)
        cJSON_AddItemToObject(
            request, "proposals",
            cJSON_CreateStringArray(task->completions.texts, (int)task->completions.count));
    if (task->sygus.source) {
        cJSON_AddStringToObject(request, "sygus", task->sygus.source);
        return;
    }
    if (task->dsl)
        cJSON_AddStringToObject(request, "dsl", task->dsl);
    sunder_request_add_sketches(request, &task->sketches);
    sunder_buffer type = {0};
    sunder_type_print(&type, task->examples.type);
    cJSON_AddStringToObject(request, "type", type.items);
    free(type.items);
    add_examples(request, "examples", &task->examples);
    add_examples(request, "tests", &task->tests);
}

cJSON *sunder_connection_ask(sunder_channel *channel, cJSON *command, bool (*interrupted)(void),
                             sunder_line *line, sunder_error *error)
{
    sunder_record_finish(&channel->output, command);
    cJSON *reply = NULL;
    while (!reply && !sunder_connection_is_over(channel) && !interrupted()) {
        sunder_connection_exchange(channel);
        reply = sunder_connection_next(channel, line);
    }
    if (sunder_record_text(reply, "event"))
        return reply;
    const char *message = sunder_record_text(reply, "message");
    sunder_fail(error, "%s", message ? message : "the service gave no answer");
    cJSON_Delete(reply);
    return NULL;
}

cJSON *sunder_request_command(const char *name)
{
    cJSON *command = cJSON_CreateObject();
    cJSON_AddStringToObject(command, "command", name);
    return command;
}
