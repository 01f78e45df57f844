/* Posting JSON to an endpoint, over a connection that is kept between requests. */
#pragma once

#include "llm/endpoint.h"

typedef struct sunder_http sunder_http;

typedef enum sunder_delivery {
    SUNDER_DELIVERED,
    SUNDER_TIMED_OUT,
    SUNDER_UNREACHABLE,
    SUNDER_BROKEN_OFF,
    SUNDER_UNDELIVERABLE, /* and trying again would not help */
} sunder_delivery;

typedef struct sunder_response {
    sunder_delivery delivery;
    const char *trouble; /* static text, unless it was delivered */
    long status;
    double retry_after; /* seconds; 0 unless the server says */
    sunder_buffer body; /* the caller's to free */
} sunder_response;

/* Borrows the endpoint. A request ends after `timeout` seconds, or once `interrupted` turns true.
 * NULL on failure. */
sunder_http *sunder_http_new(const sunder_endpoint *endpoint, double timeout,
                             bool (*interrupted)(void), sunder_error *error);
void sunder_http_free(sunder_http *http);

sunder_response sunder_http_post(sunder_http *http, const char *json);
