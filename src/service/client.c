#include "service/client.h"

#include <stdlib.h>

#include "service/reply.h"

sunder_client *sunder_client_new(int in, int out, uint64_t *finished)
{
    sunder_client *client = SUNDER_NEW(sunder_client, 1);
    client->channel =
        (sunder_channel){.in = in, .out = out, .longest_line = SUNDER_LONGEST_REQUEST};
    client->finished = finished;
    TAILQ_INIT(&client->tickets);
    return client;
}

void sunder_client_free(sunder_client *client)
{
    sunder_channel_release(&client->channel);
    free(client);
}

void sunder_client_queue(sunder_client *client, sunder_request *request, size_t bytes)
{
    sunder_ticket *ticket = SUNDER_NEW(sunder_ticket, 1);
    *ticket = (sunder_ticket){.client = client, .request = *request, .bytes = bytes};
    TAILQ_INSERT_TAIL(&client->tickets, ticket, link);
    client->workload.tasks++;
    client->workload.bytes += bytes;
    if (!client->waiting)
        client->waiting = ticket;
    *request = (sunder_request){0};
}

static void hand_over(sunder_ticket *ticket, sunder_coordinator *coordinator)
{
    sunder_request *request = &ticket->request;
    sunder_coordinator_submit(coordinator, request->task, &request->options.settings, ticket);
    request->task = NULL;
    sunder_client *client = ticket->client;
    while (client->waiting && !client->waiting->request.task)
        client->waiting = TAILQ_NEXT(client->waiting, link);
}

bool sunder_client_start_next(sunder_client *client, sunder_coordinator *coordinator)
{
    if (!client->waiting)
        return false;
    hand_over(client->waiting, coordinator);
    return true;
}

static bool matches(const char *wanted, const char *value)
{
    return !wanted || (value && strcmp(wanted, value) == 0);
}

size_t sunder_client_cancel(sunder_client *client, sunder_coordinator *coordinator, const char *id,
                            const char *name)
{
    size_t count = 0;
    sunder_ticket *ticket = NULL;
    TAILQ_FOREACH (ticket, &client->tickets, link) {
        if (matches(id, ticket->request.id) && matches(name, ticket->request.name)) {
            if (ticket->request.task)
                hand_over(ticket, coordinator);
            sunder_coordinator_cancel(coordinator, ticket);
            count++;
        }
    }
    return count;
}

void sunder_client_finished(void *ticket, const sunder_task *task, const sunder_result *result)
{
    sunder_ticket *ended = ticket;
    sunder_client *client = ended->client;
    if (!client->gone)
        sunder_reply_result(&client->channel.output, &ended->request, task, result);
    TAILQ_REMOVE(&client->tickets, ended, link);
    client->workload.tasks--;
    client->workload.bytes -= ended->bytes;
    ++*client->finished;
    sunder_request_release(&ended->request);
    free(ended);
}

/* Progress never piles up: a client that is behind with its reading gets none. */
void sunder_client_progress(void *ticket, const sunder_task *task, const sunder_result *result)
{
    const sunder_ticket *running = ticket;
    sunder_channel *channel = &running->client->channel;
    if (running->request.progress && sunder_channel_unsent(channel) == 0)
        sunder_reply_progress(&channel->output, &running->request, task, result);
}
