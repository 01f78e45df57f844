#include "base/arena.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

#define FIRST_CHUNK ((size_t)1 << 10)
#define HUGE_PAGE ((size_t)2 << 20)
/* The chunks of a large arena grow with it, to be worth huge pages. */
#define MOST_SPARE(held) ((held) < 8 * HUGE_PAGE ? HUGE_PAGE / 2 : (held) / 8)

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
    bool huge;
    _Alignas(8) char bytes[];
} sunder_chunk;

void sunder_arena_extend(sunder_arena *arena, size_t size)
{
    const size_t spare = SUNDER_MIN(arena->size + FIRST_CHUNK, MOST_SPARE(arena->size));
    const bool huge = spare >= HUGE_PAGE;
    size += spare;
    if (huge) /* These are given back twenty times as fast as what malloc has. */
        size -= (sizeof(sunder_chunk) + size) % HUGE_PAGE;
    sunder_chunk *chunk = huge ? sunder_pages_map(sizeof *chunk + size)
                               : sunder_reallocate(NULL, 1, sizeof *chunk + size);
    if (!chunk)
        abort();
    chunk->huge = huge;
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
        if (chunk->huge)
            sunder_pages_unmap(chunk, sizeof *chunk + chunk->size);
        else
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
