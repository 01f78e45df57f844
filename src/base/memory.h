/* Allocation. Bookkeeping is small and bounded by the input limits, so running out of memory for
 * it aborts, as it does in GMP. What a search hoards comes from pages, which may be refused. */
#pragma once

#include <stddef.h>

#define SUNDER_LENGTH(array) (sizeof(array) / sizeof *(array))
#define SUNDER_MIN(a, b) ((a) < (b) ? (a) : (b))
#define SUNDER_MAX(a, b) ((a) > (b) ? (a) : (b))

/* Zeroed. Release with free. */
__attribute__((returns_nonnull)) void *sunder_allocate(size_t count, size_t size);
__attribute__((returns_nonnull)) void *sunder_reallocate(void *items, size_t count, size_t size);
__attribute__((returns_nonnull)) char *sunder_copy_string(const char *string);
/* NULL if the system refuses, and the items then stay as they were. */
void *sunder_try_reallocate(void *items, size_t count, size_t size);

#define SUNDER_NEW(type, count) ((type *)sunder_allocate(count, sizeof(type)))

/* A growing array. All zeros is an empty one; release with free(vector.items). */
#define SUNDER_VECTOR(type) \
    struct {                \
        type *items;        \
        size_t count;       \
        size_t capacity;    \
    }

/* Returns `items`, moved if need be, with room for `needed` of them. */
__attribute__((returns_nonnull)) void *sunder_grow(void *items, size_t *capacity, size_t needed,
                                                   size_t size);

#define SUNDER_RESERVE(vector, needed)                                                        \
    ((needed) > (vector)->capacity                                                            \
         ? (void)((vector)->items = sunder_grow((vector)->items, &(vector)->capacity, needed, \
                                                sizeof *(vector)->items))                     \
         : (void)0)

#define SUNDER_PUSH(vector, ...)                  \
    (SUNDER_RESERVE(vector, (vector)->count + 1), \
     (vector)->items[(vector)->count++] = (__VA_ARGS__))

/* Has the system provide these pages at once, not in one fault each. */
void sunder_expect_writes(void *start, size_t size);

/* Zeroed memory that starts on a cache line, in huge pages where that pays. NULL if refused. */
void *sunder_pages_map(size_t size);
void sunder_pages_unmap(void *pages, size_t size);
