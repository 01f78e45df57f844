#include "cli/output.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "store/disk.h"
#include "task/report.h"

/* Not through stdio, which drops what it holds when a signal interrupts a write. */
int sunder_write(sunder_buffer *text)
{
    const int failure = sunder_write_all(STDOUT_FILENO, text) ? 0 : errno;
    text->count = 0;
    return failure;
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
    sunder_buffer line = {0};
    sunder_print_inert(&line, message);
    fprintf(stderr, "sunder: %s\n", line.items);
    free(line.items);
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
