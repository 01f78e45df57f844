/* What a service knows of one client: its connection, and its tasks that have not ended. */
#pragma once

#include <sys/queue.h>

#include "mpi/coordinator.h"
#include "service/protocol.h"
#include "service/request.h"

typedef struct sunder_ticket {
    struct sunder_client *client;
    sunder_request request; /* without its task, once the coordinator has that */
    size_t bytes;
    TAILQ_ENTRY(sunder_ticket) link;
} sunder_ticket;

typedef struct sunder_client {
    sunder_channel channel;
    TAILQ_HEAD(, sunder_ticket) tickets;
    sunder_ticket *waiting; /* the first whose task the coordinator does not have yet, or NULL */
    sunder_workload workload;
    uint64_t lines;     /* read so far */
    uint64_t *finished; /* counts the tasks that end */
    bool gone;          /* nobody reads its replies any more */
} sunder_client;

/* The descriptors stay the caller's. */
sunder_client *sunder_client_new(int in, int out, uint64_t *finished);
/* Its tasks must have ended. */
void sunder_client_free(sunder_client *client);

/* Takes the request over. `bytes` is the length of its line. */
void sunder_client_queue(sunder_client *client, sunder_request *request, size_t bytes);

/* Gives the coordinator its oldest waiting task. Returns false if there is none. */
bool sunder_client_start_next(sunder_client *client, sunder_coordinator *coordinator);

/* Cancels its tasks that have this id and this name, where NULL matches any. Returns how many. */
size_t sunder_client_cancel(sunder_client *client, sunder_coordinator *coordinator, const char *id,
                            const char *name);

/* The coordinator's handlers. */
sunder_result_handler sunder_client_finished;
sunder_result_handler sunder_client_progress;
