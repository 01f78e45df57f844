/* Growing text or bytes, and a cursor that reads bytes back. */
#pragma once

#include <stdint.h>

#include "base/error.h"
#include "base/memory.h"

/* All zeros is an empty buffer; release with free(buffer.items). Once anything has been added,
 * a NUL follows the content. */
typedef SUNDER_VECTOR(char) sunder_buffer;

void sunder_buffer_add(sunder_buffer *buffer, const void *bytes, size_t size);
void sunder_buffer_text(sunder_buffer *buffer, const char *text);
SUNDER_PRINTF(2) void sunder_buffer_format(sunder_buffer *buffer, const char *format, ...);

/* Packing is for messages between ranks of one job: native byte order, and trusted. */
void sunder_pack_word(sunder_buffer *buffer, uint64_t word);
void sunder_pack_string(sunder_buffer *buffer, const char *string);

typedef struct sunder_cursor {
    const char *next;
    const char *end;
} sunder_cursor;

void sunder_unpack_bytes(sunder_cursor *cursor, void *bytes, size_t size);
uint64_t sunder_unpack_word(sunder_cursor *cursor);
/* Points into the cursor's bytes. */
const char *sunder_unpack_string(sunder_cursor *cursor);
