/* A service: what it does with each line that a client sends. */
#pragma once

#include "service/client.h"

typedef struct sunder_service {
    sunder_service_policy policy;
    sunder_coordinator *coordinator;
    int ranks;
    double started_at;
    sunder_client *clients[SUNDER_MAX_CLIENTS];
    size_t client_count;
    size_t turn; /* counts round the clients */
    uint64_t finished;
    uint64_t refused;
    bool closing; /* takes no more tasks */
} sunder_service;

/* `options` are not yet settled. Close it even if it never ran: the workers wait for that. */
sunder_service sunder_service_open(sunder_world *world, const sunder_options *options,
                                   void (*warn)(const char *message));
/* Every task must have ended. */
void sunder_service_close(sunder_service *service);

size_t sunder_service_unfinished(const sunder_service *service);

/* Starts what waiting tasks there is room for, and searches for a moment. */
void sunder_service_step(sunder_service *service);

/* Queues a task, carries out a command, or replies with an error. */
void sunder_service_answer(sunder_service *service, sunder_client *client, sunder_line line);
