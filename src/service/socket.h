/* Unix sockets between processes of one user. Every descriptor is non-blocking. */
#pragma once

#include <sys/types.h>

#include "base/error.h"

typedef struct sunder_listener {
    int descriptor; /* -1 unless it is open */
    const char *path;
    ino_t inode;
} sunder_listener;

/* Borrows the path. Replaces nothing but a socket of this user's on which nobody listens. */
bool sunder_listener_open(sunder_listener *listener, const char *path, sunder_error *error);

/* Removes the socket, unless something else has taken its place. May be called again. */
void sunder_listener_close(sunder_listener *listener);

/* The next connection, or -1 if there is none or it came from another user. */
int sunder_listener_accept(const sunder_listener *listener);

/* -1 on failure, or if the service is another user's. */
int sunder_socket_connect(const char *path, sunder_error *error);
