/* Growing text or bytes, and a cursor that reads bytes back. */
#pragma once

#include <assert.h>
#include <stdint.h>
#include <string.h>

#include "base/arena.h"
#include "base/error.h"
#include "base/memory.h"

/* All zeros is an empty buffer; release with free(buffer.items). Once anything has been added,
 * a NUL follows the content. */
typedef SUNDER_VECTOR(char) sunder_buffer;

static inline void sunder_buffer_add(sunder_buffer *buffer, const void *bytes, size_t size)
{
    if (!buffer->items || buffer->count + size >= buffer->capacity)
        buffer->items = sunder_grow(buffer->items, &buffer->capacity, buffer->count + size + 1, 1);
    if (size)
        memcpy(buffer->items + buffer->count, bytes, size);
    buffer->count += size;
    buffer->items[buffer->count] = '\0';
}

void sunder_buffer_text(sunder_buffer *buffer, const char *text);
SUNDER_PRINTF(2) void sunder_buffer_format(sunder_buffer *buffer, const char *format, ...);
/* Moves the text into the arena, and leaves the buffer empty. */
const char *sunder_buffer_finish(sunder_buffer *buffer, sunder_arena *arena);

/* Packing is for messages between ranks of one job: native byte order, and trusted. */
static inline void sunder_pack_word(sunder_buffer *buffer, uint64_t word)
{
    sunder_buffer_add(buffer, &word, sizeof word);
}

void sunder_pack_string(sunder_buffer *buffer, const char *string);

typedef struct sunder_cursor {
    const char *next;
    const char *end;
} sunder_cursor;

static inline void sunder_unpack_bytes(sunder_cursor *cursor, void *bytes, size_t size)
{
    assert(size <= (size_t)(cursor->end - cursor->next));
    if (size)
        memcpy(bytes, cursor->next, size);
    cursor->next += size;
}

static inline uint64_t sunder_unpack_word(sunder_cursor *cursor)
{
    uint64_t word = 0;
    sunder_unpack_bytes(cursor, &word, sizeof word);
    return word;
}

/* Points into the cursor's bytes. */
const char *sunder_unpack_string(sunder_cursor *cursor);
