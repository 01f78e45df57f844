/* Takes turns between a service's clients and its searches, and never waits for any one client. */
#pragma once

#include "service/service.h"
#include "service/socket.h"

/* Serves the listener's clients or, if it is not open, standard input and output. Returns once a
 * shutdown is complete, with the listener closed: 0, or the errno of a failed write to standard
 * output. When `interrupted` turns true, the unfinished tasks are cancelled. */
int sunder_service_run(sunder_service *service, sunder_listener *listener,
                       bool (*interrupted)(void));
