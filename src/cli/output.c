#include "cli/output.h"

#include <errno.h>
#include <poll.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Not through stdio, which drops what it holds when a signal interrupts a write. */
int sunder_write(sunder_buffer *text)
{
    const size_t size = text->count;
    text->count = 0;
    for (size_t done = 0; done < size;) {
        const ssize_t written = write(STDOUT_FILENO, text->items + done, size - done);
        if (written >= 0)
            done += (size_t)written;
        else if (errno == EAGAIN)
            poll(&(struct pollfd){.fd = STDOUT_FILENO, .events = POLLOUT}, 1, -1);
        else if (errno != EINTR)
            return errno;
    }
    return 0;
}

bool sunder_fail_to_print(sunder_error *error, int failure)
{
    return sunder_fail(error, "cannot write to standard output: %s", strerror(failure));
}

sunder_exit sunder_complain_of_write(int failure)
{
    sunder_error error;
    sunder_fail_to_print(&error, failure);
    return sunder_complain(&error);
}

sunder_exit sunder_print(sunder_buffer *text)
{
    const int failure = sunder_write(text);
    free(text->items);
    *text = (sunder_buffer){0};
    return failure ? sunder_complain_of_write(failure) : SUNDER_EXIT_DONE;
}

void sunder_say(const char *format, ...)
{
    char message[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    fprintf(stderr, "sunder: %s\n", message);
}

void sunder_warn(const char *message)
{
    sunder_say("%s", message);
}

sunder_exit sunder_complain(const sunder_error *error)
{
    sunder_say("%s", error->message);
    return SUNDER_EXIT_TROUBLE;
}
