#include "base/buffer.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void sunder_buffer_text(sunder_buffer *buffer, const char *text)
{
    sunder_buffer_add(buffer, text, strlen(text));
}

void sunder_buffer_format(sunder_buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);

    SUNDER_RESERVE(buffer, buffer->count + length + 1);
    va_start(arguments, format);
    vsnprintf(buffer->items + buffer->count, length + 1, format, arguments);
    va_end(arguments);
    buffer->count += length;
}

const char *sunder_buffer_finish(sunder_buffer *buffer, sunder_arena *arena)
{
    const char *text =
        sunder_arena_string(arena, buffer->count ? buffer->items : "", buffer->count);
    free(buffer->items);
    *buffer = (sunder_buffer){0};
    return text;
}

void sunder_pack_string(sunder_buffer *buffer, const char *string)
{
    sunder_buffer_add(buffer, string, strlen(string) + 1);
}

const char *sunder_unpack_string(sunder_cursor *cursor)
{
    const char *string = cursor->next;
    cursor->next += strlen(string) + 1;
    assert(cursor->next <= cursor->end);
    return string;
}
