#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static bool continues_character(char byte)
{
    return ((unsigned char)byte & 0xc0) == 0x80;
}

/* Messages end up in JSON, so one that is too long must not end in half a character. */
static void write_message(sunder_error *error, const char *format, va_list arguments)
{
    static const char ellipsis[] = "...";
    if (vsnprintf(error->message, sizeof error->message, format, arguments) <
        (int)sizeof error->message)
        return;
    char *end = error->message + sizeof error->message - sizeof ellipsis;
    while (end > error->message && continues_character(*end))
        end--;
    memcpy(end, ellipsis, sizeof ellipsis);
}

bool sunder_fail(sunder_error *error, const char *format, ...)
{
    error->line = error->column = 0;
    va_list arguments;
    va_start(arguments, format);
    write_message(error, format, arguments);
    va_end(arguments);
    return false;
}

bool sunder_fail_at(sunder_error *error, const char *text, const char *place, const char *format,
                    ...)
{
    error->line = error->column = 1;
    for (; text < place; text++) {
        if (*text == '\n') {
            error->line++;
            error->column = 1;
        } else if (!continues_character(*text)) {
            error->column++;
        }
    }
    va_list arguments;
    va_start(arguments, format);
    write_message(error, format, arguments);
    va_end(arguments);
    return false;
}

bool sunder_fail_in(sunder_error *error, const char *source)
{
    const sunder_error cause = *error;
    if (cause.line == 0)
        return sunder_fail(error, "%s: %s", source, cause.message);
    if (cause.column == 0)
        return sunder_fail(error, "%s:%d: %s", source, cause.line, cause.message);
    return sunder_fail(error, "%s:%d:%d: %s", source, cause.line, cause.column, cause.message);
}
