/* Where requests go, and which key may go with them. Nothing here opens a connection. */
#pragma once

#include "base/arena.h"
#include "base/buffer.h"

typedef struct sunder_endpoint {
    const char *url; /* of chat completions. It may hold a secret, so messages name the host. */
    const char *host;
    bool loopback;
    const char *key; /* NULL if none is sent */
    SUNDER_VECTOR(const char *) secrets;
    sunder_arena arena;
} sunder_endpoint;

/* The key comes from the environment variable `key_variable`. If that is NULL, OpenAI's own host
 * gets OPENAI_API_KEY and any other gets no key. Release the endpoint even after a failure. */
bool sunder_endpoint_parse(sunder_endpoint *endpoint, const char *url, const char *key_variable,
                           sunder_error *error);
void sunder_endpoint_release(sunder_endpoint *endpoint);

/* Appends text that came from the server, less any secrets that it echoes. */
void sunder_endpoint_redact(const sunder_endpoint *endpoint, const char *text, sunder_buffer *out);
