#include "service/socket.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <poll.h>
#include <string.h>
#include <sys/file.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#define FLAGS (SOCK_NONBLOCK | SOCK_CLOEXEC)
#define LOCK_MILLISECONDS 500

static bool make_address(const char *path, struct sockaddr_un *address, sunder_error *error)
{
    *address = (struct sockaddr_un){.sun_family = AF_UNIX};
    if (strlen(path) >= sizeof address->sun_path)
        return sunder_fail(error, "the path of a socket may take at most %zu bytes: %s",
                           sizeof address->sun_path - 1, path);
    memcpy(address->sun_path, path, strlen(path));
    return true;
}

static bool peer_is_owner(int descriptor)
{
    struct ucred peer;
    socklen_t size = sizeof peer;
    return getsockopt(descriptor, SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0 &&
           peer.uid == geteuid();
}

/* -1 on failure, with errno set. */
static int dial(const struct sockaddr_un *address)
{
    const int descriptor = socket(AF_UNIX, SOCK_STREAM | FLAGS, 0);
    if (descriptor < 0 ||
        connect(descriptor, (const struct sockaddr *)address, sizeof *address) == 0)
        return descriptor;
    const int failure = errno;
    close(descriptor);
    errno = failure;
    return -1;
}

static bool clear_path(const struct sockaddr_un *address, sunder_error *error)
{
    const char *path = address->sun_path;
    struct stat file;
    if (lstat(path, &file) != 0)
        return true;
    if (!S_ISSOCK(file.st_mode))
        return sunder_fail(error, "%s exists and is not a socket", path);
    if (file.st_uid != geteuid())
        return sunder_fail(error, "%s belongs to another user", path);
    const int peer = dial(address);
    if (peer < 0 && errno == ECONNREFUSED)
        return unlink(path) == 0 || sunder_fail(error, "%s: %s", path, strerror(errno));
    if (peer >= 0)
        close(peer);
    return sunder_fail(error, "%s is in use: a service already listens there", path);
}

/* A socket that is bound but not yet listening looks stale, so services that start together take
 * turns. Anyone may hold a folder's lock, though, so the wait is short. Close what it returns. */
static int lock_folder(struct sockaddr_un address)
{
    const int folder = open(dirname(address.sun_path), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    for (int waited = 0; waited < LOCK_MILLISECONDS; waited++) {
        if (flock(folder, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK)
            break;
        poll(NULL, 0, 1);
    }
    return folder;
}

/* The file gets its mode from the socket, so it is private from its first moment. */
static bool start_listening(sunder_listener *listener, const struct sockaddr_un *address,
                            sunder_error *error)
{
    const int descriptor = socket(AF_UNIX, SOCK_STREAM | FLAGS, 0);
    struct stat file;
    if (descriptor >= 0 && fchmod(descriptor, S_IRUSR | S_IWUSR) == 0 &&
        bind(descriptor, (const struct sockaddr *)address, sizeof *address) == 0 &&
        listen(descriptor, SOMAXCONN) == 0 && lstat(listener->path, &file) == 0) {
        listener->descriptor = descriptor;
        listener->inode = file.st_ino;
        return true;
    }
    sunder_fail(error, "cannot listen on %s: %s", listener->path, strerror(errno));
    if (descriptor >= 0)
        close(descriptor);
    return false;
}

bool sunder_listener_open(sunder_listener *listener, const char *path, sunder_error *error)
{
    *listener = (sunder_listener){.descriptor = -1, .path = path};
    struct sockaddr_un address;
    if (!make_address(path, &address, error))
        return false;
    const int folder = lock_folder(address);
    const bool opened = clear_path(&address, error) && start_listening(listener, &address, error);
    if (folder >= 0)
        close(folder);
    return opened;
}

void sunder_listener_close(sunder_listener *listener)
{
    if (listener->descriptor < 0)
        return;
    struct stat file;
    if (lstat(listener->path, &file) == 0 && file.st_ino == listener->inode)
        unlink(listener->path);
    close(listener->descriptor);
    listener->descriptor = -1;
}

int sunder_listener_accept(const sunder_listener *listener)
{
    const int descriptor = accept4(listener->descriptor, NULL, NULL, FLAGS);
    if (descriptor < 0 || peer_is_owner(descriptor))
        return descriptor;
    close(descriptor);
    return -1;
}

int sunder_socket_connect(const char *path, sunder_error *error)
{
    struct sockaddr_un address;
    if (!make_address(path, &address, error))
        return -1;
    const int descriptor = dial(&address);
    if (descriptor < 0) {
        sunder_fail(error, "no service answers at %s: %s", path, strerror(errno));
    } else if (!peer_is_owner(descriptor)) {
        sunder_fail(error, "the service at %s belongs to another user", path);
        close(descriptor);
        return -1;
    }
    return descriptor;
}
