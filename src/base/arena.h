/* Many small allocations that end together. All zeros is an empty arena. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct sunder_arena {
    struct sunder_chunk *chunk;
    char *next;
    size_t room; /* bytes left at `next` */
    size_t size; /* bytes held, used or not */
} sunder_arena;

void sunder_arena_extend(sunder_arena *arena, size_t size);

/* Not zeroed; aligned to 8 bytes. */
static inline void *sunder_arena_allocate(sunder_arena *arena, size_t size)
{
    size = (size + 7) & ~(size_t)7;
    if (size >= arena->room)
        sunder_arena_extend(arena, size);
    void *memory = arena->next;
    arena->next += size;
    arena->room -= size;
    return memory;
}

#define SUNDER_ARENA_NEW(arena, type, count) \
    ((type *)sunder_arena_allocate(arena, sizeof(type) * (count)))

void *sunder_arena_copy(sunder_arena *arena, const void *bytes, size_t size);

/* Copies `length` bytes and ends them with a NUL. */
char *sunder_arena_string(sunder_arena *arena, const char *text, size_t length);

/* Whether the address lies in one of its allocations, or just past one. */
bool sunder_arena_holds(const sunder_arena *arena, const void *address);

/* Ends every allocation but keeps the last chunk, so that a loop allocates nothing new. */
void sunder_arena_reset(sunder_arena *arena);
void sunder_arena_release(sunder_arena *arena);
