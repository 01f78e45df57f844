#include "store/disk.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* A file of this name is overwritten, since a crash may have left it. No user would choose it. */
#define DRAFT_SUFFIX ".sunder-draft"

bool sunder_fail_to_write(sunder_error *error, const char *path)
{
    return sunder_fail(error, "cannot write to %s: %s", path, strerror(errno));
}

bool sunder_check_creatable(const char *path, sunder_error *error)
{
    if (path[strlen(path) - 1] == '/')
        return sunder_fail(error, "cannot write to %s: %s", path, strerror(ENOENT));
    char *copy = sunder_copy_string(path);
    const bool writable = access(dirname(copy), W_OK) == 0 || sunder_fail_to_write(error, path);
    free(copy);
    return writable;
}

bool sunder_write_all(int file, const sunder_buffer *bytes)
{
    for (size_t done = 0; done < bytes->count;) {
        const ssize_t written = write(file, bytes->items + done, bytes->count - done);
        if (written >= 0)
            done += (size_t)written;
        else if (errno == EAGAIN)
            poll(&(struct pollfd){.fd = file, .events = POLLOUT}, 1, -1);
        else if (errno != EINTR)
            return false;
    }
    return true;
}

bool sunder_sync_name(const char *path)
{
    char *copy = sunder_copy_string(path);
    const int folder = open(dirname(copy), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    free(copy);
    if (folder < 0)
        return false;
    /* Some network file systems cannot sync a folder, and have no need to. */
    const bool synced = fsync(folder) == 0 || errno == EINVAL;
    close(folder);
    return synced;
}

bool sunder_create_file(const char *path, const sunder_buffer *bytes)
{
    const int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (file < 0)
        return false;
    const bool written = sunder_write_all(file, bytes);
    if (close(file) == 0 && written)
        return true;
    const int cause = errno;
    unlink(path);
    errno = cause;
    return false;
}

/* It gets the permissions of the file that it will replace, where the file system has any. */
static bool write_draft(const char *draft, const char *path, const sunder_buffer *bytes)
{
    const int file = open(draft, O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, 0666);
    if (file < 0)
        return false;
    struct stat old;
    if (stat(path, &old) == 0)
        fchmod(file, old.st_mode & ACCESSPERMS);
    const bool written = sunder_write_all(file, bytes) && fdatasync(file) == 0;
    return close(file) == 0 && written;
}

bool sunder_replace_file(const char *path, const sunder_buffer *bytes, sunder_error *error)
{
    sunder_buffer draft = {0};
    sunder_buffer_format(&draft, "%s" DRAFT_SUFFIX, path);
    const bool replaced = write_draft(draft.items, path, bytes) && rename(draft.items, path) == 0 &&
                          sunder_sync_name(path);
    if (!replaced) {
        sunder_fail_to_write(error, path);
        unlink(draft.items);
    }
    free(draft.items);
    return replaced;
}
