#include "service/service.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/names.h"
#include "service/reply.h"
#include "task/record.h"

sunder_service sunder_service_open(sunder_world *world, const sunder_options *options,
                                   void (*warn)(const char *message))
{
    const sunder_coordinator_setup setup = {
        .finished = sunder_client_finished,
        .progress = sunder_client_progress,
        .time_sharing = true,
        .stall_seconds = options->stall_seconds,
        .warn = warn,
    };
    const size_t memory = options->settings.search.memory;
    return (sunder_service){
        .policy = {.defaults = *options, .memory = memory ? memory : sunder_world_memory(world)},
        .coordinator = sunder_coordinator_new(world, &setup),
        .ranks = sunder_world_size(world),
        .started_at = sunder_now(),
    };
}

void sunder_service_close(sunder_service *service)
{
    sunder_coordinator_free(service->coordinator);
}

size_t sunder_service_unfinished(const sunder_service *service)
{
    size_t count = 0;
    for (size_t i = 0; i < service->client_count; i++)
        count += service->clients[i]->workload.tasks;
    return count;
}

/* Clients take turns, so that no task waits behind another client's whole queue. */
void sunder_service_step(sunder_service *service)
{
    size_t passes = 0;
    while (passes < service->client_count && sunder_coordinator_has_room(service->coordinator)) {
        sunder_client *client = service->clients[service->turn++ % service->client_count];
        passes = sunder_client_start_next(client, service->coordinator) ? 0 : passes + 1;
    }
    sunder_coordinator_step(service->coordinator);
}

static cJSON *report_status(const sunder_service *service, const sunder_request *request)
{
    cJSON *reply = sunder_reply_begin(request->id, "status");
    sunder_record_add_integer(reply, "ranks", (uint64_t)service->ranks);
    sunder_record_add_integer(reply, "clients", service->client_count);
    sunder_record_add_integer(reply, "unfinished", sunder_service_unfinished(service));
    sunder_record_add_integer(reply, "finished", service->finished);
    sunder_record_add_integer(reply, "refused", service->refused);
    sunder_record_add_integer(reply, "queue", service->policy.defaults.queue);
    sunder_record_add_integer(reply, "memory", service->policy.memory);
    sunder_record_add_seconds(reply, "seconds", sunder_now() - service->started_at);
    cJSON_AddBoolToObject(reply, "closing", service->closing);
    cJSON_AddStringToObject(reply, "version", SUNDER_VERSION);
    return reply;
}

static cJSON *cancel(sunder_service *service, sunder_client *asker, const sunder_request *request)
{
    size_t count = 0;
    for (size_t i = 0; i < service->client_count; i++)
        if (request->all || service->clients[i] == asker)
            count += sunder_client_cancel(service->clients[i], service->coordinator, request->id,
                                          request->name);
    cJSON *reply = sunder_reply_begin(request->id, "cancel");
    sunder_record_add_integer(reply, "cancelled", count);
    return reply;
}

static bool queue_task(sunder_service *service, sunder_client *client, sunder_request *request,
                       size_t bytes, sunder_error *error)
{
    const uint32_t queue = service->policy.defaults.queue;
    if (service->closing)
        return sunder_fail(error, "the service is shutting down");
    if (sunder_workload_is_full(client->workload, queue))
        return sunder_fail(error,
                           "the queue is full: a client may have %" PRIu32 " unfinished tasks "
                           "(--queue), or %d MiB of them; send this one again after a result",
                           queue, SUNDER_WORKLOAD_BYTES >> 20);
    sunder_client_queue(client, request, bytes);
    return true;
}

static bool carry_out(sunder_service *service, sunder_client *client, sunder_request *request,
                      size_t bytes, sunder_error *error)
{
    sunder_buffer *out = &client->channel.output;
    switch (request->kind) {
    case SUNDER_REQUEST_TASK:
        return queue_task(service, client, request, bytes, error);
    case SUNDER_REQUEST_STATUS:
        sunder_record_finish(out, report_status(service, request));
        break;
    case SUNDER_REQUEST_CANCEL:
        sunder_record_finish(out, cancel(service, client, request));
        break;
    case SUNDER_REQUEST_SHUTDOWN:
        service->closing = true;
        sunder_record_finish(out, sunder_reply_begin(request->id, "shutdown"));
        break;
    }
    return true;
}

void sunder_service_answer(sunder_service *service, sunder_client *client, sunder_line line)
{
    client->lines++;
    if (line.text && sunder_starts_with(line.text, SUNDER_BYTE_ORDER_MARK)) {
        line.text += strlen(SUNDER_BYTE_ORDER_MARK);
        line.length -= strlen(SUNDER_BYTE_ORDER_MARK);
    }
    if (line.text && strspn(line.text, SUNDER_JSON_SPACE) == line.length)
        return;

    char name[32];
    snprintf(name, sizeof name, "line-%" PRIu64, client->lines);
    sunder_request request;
    sunder_error error;
    if (!sunder_request_parse(&request, line, name, &service->policy, &error) ||
        !carry_out(service, client, &request, line.length, &error)) {
        error.line = (int)(client->lines % INT32_MAX);
        sunder_fail_in(&error, "request");
        sunder_reply_error(&client->channel.output, request.id, request.name ? request.name : name,
                           error.message);
        service->refused++;
    }
    sunder_request_release(&request);
}
