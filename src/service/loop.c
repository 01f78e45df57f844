#include "service/loop.h"

#include <poll.h>
#include <unistd.h>

#include "base/clock.h"
#include "service/reply.h"

#define LINES_PER_TURN 16
/* A client that has left this much unread is not listened to until it catches up. */
#define MOST_UNSENT (1 << 20)
#define IDLE_MILLISECONDS 100
/* At shutdown, how long clients on a socket have to take their last replies. */
#define PARTING_SECONDS 2

typedef struct loop {
    sunder_service *service;
    sunder_listener *listener;
    bool piped; /* the only client is standard input */
    bool interrupted;
    bool stepping; /* the coordinator has work, if only tidying up */
    double busy_at;
    int write_failure;
} loop;

/* Standard input has nobody to send a refused task again, so it waits for room in the queue. */
static bool listens_to(const loop *self, const sunder_client *client)
{
    const uint32_t queue = self->service->policy.defaults.queue;
    return !client->gone && !self->interrupted &&
           sunder_channel_unsent(&client->channel) < MOST_UNSENT &&
           !(self->piped && sunder_workload_is_full(client->workload, queue));
}

static bool has_lines(const loop *self, const sunder_client *client)
{
    return listens_to(self, client) && sunder_channel_has_input(&client->channel);
}

static void add_client(sunder_service *service, int in, int out)
{
    service->clients[service->client_count++] = sunder_client_new(in, out, &service->finished);
}

static void drop_client(loop *self, size_t index)
{
    sunder_service *service = self->service;
    sunder_client *client = service->clients[index];
    if (self->piped)
        self->write_failure = client->channel.failure;
    else
        close(client->channel.in);
    sunder_client_free(client);
    service->clients[index] = service->clients[--service->client_count];
}

static void accept_client(loop *self)
{
    const int descriptor = sunder_listener_accept(self->listener);
    if (descriptor < 0)
        return;
    if (self->service->client_count < SUNDER_MAX_CLIENTS) {
        add_client(self->service, descriptor, descriptor);
        return;
    }
    sunder_error error;
    sunder_fail(&error, "the service has %d clients, which is its limit", SUNDER_MAX_CLIENTS);
    sunder_channel channel = {.out = descriptor};
    sunder_reply_error(&channel.output, NULL, "", error.message);
    sunder_channel_flush(&channel);
    sunder_channel_release(&channel);
    close(descriptor);
}

static void abandon(loop *self, sunder_client *client)
{
    client->gone = true;
    sunder_client_cancel(client, self->service->coordinator, NULL, NULL);
}

/* A socket hangs up only once it is closed both ways. What its client sent before still counts,
 * since that may be a command. */
static void hear(loop *self, sunder_client *client, struct pollfd watched)
{
    sunder_channel *channel = &client->channel;
    if (watched.revents && (watched.events & POLLIN))
        sunder_channel_read(channel);
    sunder_line line;
    for (int i = 0; i < LINES_PER_TURN && listens_to(self, client); i++)
        if (sunder_channel_next(channel, &line))
            sunder_service_answer(self->service, client, line);
    const bool heard_out = channel->ended && !sunder_channel_has_input(channel);
    if (!self->piped && heard_out && (watched.revents & (POLLHUP | POLLERR)))
        abandon(self, client);
}

static struct pollfd watch(const loop *self, const sunder_client *client)
{
    const sunder_channel *channel = &client->channel;
    const bool reads =
        listens_to(self, client) && !channel->ended && !sunder_channel_has_input(channel);
    const bool writes = sunder_channel_unsent(channel) > 0;
    if (client->gone || (self->piped && !reads && !writes))
        return (struct pollfd){.fd = -1};
    if (self->piped && writes)
        return (struct pollfd){.fd = channel->out, .events = POLLOUT};
    return (struct pollfd){
        .fd = channel->in,
        .events = (short)((reads ? POLLIN : 0) | (writes ? POLLOUT : 0)),
    };
}

/* Returns false if it waited in vain. */
static bool hear_clients(loop *self)
{
    sunder_service *service = self->service;
    const size_t count = service->client_count;
    struct pollfd watched[SUNDER_MAX_CLIENTS + 1];
    bool may_wait = !self->stepping;
    for (size_t i = 0; i < count; i++) {
        watched[i] = watch(self, service->clients[i]);
        may_wait &= !has_lines(self, service->clients[i]);
    }
    watched[count] = (struct pollfd){.fd = self->listener->descriptor, .events = POLLIN};
    const int ready = poll(watched, count + 1, may_wait ? IDLE_MILLISECONDS : 0);
    for (size_t i = 0; i < count; i++)
        hear(self, service->clients[i], watched[i]);
    if (watched[count].revents)
        accept_client(self);
    return ready != 0 || !may_wait;
}

static void reply_to_clients(loop *self)
{
    for (size_t i = self->service->client_count; i-- > 0;) {
        sunder_client *client = self->service->clients[i];
        sunder_channel *channel = &client->channel;
        sunder_channel_flush(channel);
        if (channel->failure && !client->gone)
            abandon(self, client);
        const bool served = channel->ended && !sunder_channel_has_input(channel) &&
                            sunder_channel_unsent(channel) == 0;
        if (client->workload.tasks == 0 && (client->gone || served))
            drop_client(self, i);
    }
}

static bool is_over(const loop *self)
{
    const sunder_service *service = self->service;
    if (self->piped && service->client_count == 0)
        return true;
    if (!service->closing || sunder_service_unfinished(service) > 0)
        return false;
    const bool patient =
        (self->piped && !self->interrupted) || sunder_now() - self->busy_at < PARTING_SECONDS;
    for (size_t i = 0; patient && i < service->client_count; i++)
        if (sunder_channel_unsent(&service->clients[i]->channel) > 0)
            return false;
    return true;
}

static void take_turn(loop *self)
{
    const bool quiet = !hear_clients(self);
    const bool busy = sunder_service_unfinished(self->service) > 0;
    if (busy || self->stepping || quiet)
        sunder_service_step(self->service);
    self->stepping = busy;
    if (busy || !self->service->closing)
        self->busy_at = sunder_now();
    reply_to_clients(self);
}

int sunder_service_run(sunder_service *service, sunder_listener *listener,
                       bool (*interrupted)(void))
{
    loop self = {
        .service = service,
        .listener = listener,
        .piped = listener->descriptor < 0,
        .busy_at = sunder_now(),
    };
    if (self.piped)
        add_client(service, STDIN_FILENO, STDOUT_FILENO);
    while (!is_over(&self)) {
        if (!self.interrupted && interrupted()) {
            self.interrupted = service->closing = true;
            for (size_t i = 0; i < service->client_count; i++)
                sunder_client_cancel(service->clients[i], service->coordinator, NULL, NULL);
        }
        take_turn(&self);
    }
    /* First, so that a client that sees the end can start another service at once. */
    sunder_listener_close(listener);
    while (service->client_count > 0)
        drop_client(&self, 0);
    return self.write_failure;
}
