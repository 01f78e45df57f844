#include "base/arena.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

#define FIRST_CHUNK ((size_t)1 << 10)
/* The chunks of a large arena grow with it, to be worth huge pages. */
#define MOST_SPARE(held) ((held) < (size_t)32 << 20 ? (size_t)1 << 20 : (held) / 8)

/* In a fuzzer each allocation has a chunk to itself, so that AddressSanitizer sees it overflow. */
#ifdef __has_feature
#if __has_feature(coverage_sanitizer)
#undef MOST_SPARE
#define MOST_SPARE(held) 0
#endif
#endif

typedef struct sunder_chunk {
    struct sunder_chunk *previous;
    size_t size;
    char bytes[];
} sunder_chunk;

void sunder_arena_extend(sunder_arena *arena, size_t size)
{
    size += SUNDER_MIN(arena->size + FIRST_CHUNK, MOST_SPARE(arena->size));
    sunder_chunk *chunk = sunder_reallocate(NULL, 1, sizeof *chunk + size);
    chunk->previous = arena->chunk;
    chunk->size = size;
    *arena = (sunder_arena){chunk, chunk->bytes, size, arena->size + size};
}

void *sunder_arena_copy(sunder_arena *arena, const void *bytes, size_t size)
{
    void *copy = sunder_arena_allocate(arena, size);
    return size ? memcpy(copy, bytes, size) : copy;
}

char *sunder_arena_string(sunder_arena *arena, const char *text, size_t length)
{
    char *copy = sunder_arena_allocate(arena, length + 1);
    memcpy(copy, text, length);
    copy[length] = '\0';
    return copy;
}

bool sunder_arena_holds(const sunder_arena *arena, const void *address)
{
    for (const sunder_chunk *chunk = arena->chunk; chunk; chunk = chunk->previous)
        if ((uintptr_t)address - (uintptr_t)chunk->bytes <= chunk->size)
            return true;
    return false;
}

static void free_chunks(sunder_chunk *chunk)
{
    while (chunk) {
        sunder_chunk *previous = chunk->previous;
        free(chunk);
        chunk = previous;
    }
}

void sunder_arena_reset(sunder_arena *arena)
{
    sunder_chunk *kept = arena->chunk;
    if (!kept)
        return;
    free_chunks(kept->previous);
    kept->previous = NULL;
    *arena = (sunder_arena){kept, kept->bytes, kept->size, kept->size};
}

void sunder_arena_release(sunder_arena *arena)
{
    free_chunks(arena->chunk);
    *arena = (sunder_arena){0};
}
