#include "base/memory.h"

#include <malloc.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    POPULATE_WRITE = 23, /* older systems lack the name, and refuse the advice */
    CACHE_LINE = 64,
    FEW_PAGES = 16 << 10,
    /* Less comes from the heap, since a small search would spend a tenth of its time on faults. */
    SMALLEST_MAPPING = 128 << 10,
    HUGE_PAGE = 2 << 20,
};

static void *or_abort(void *memory)
{
    if (!memory)
        abort();
    return memory;
}

void *sunder_allocate(size_t count, size_t size)
{
    return or_abort(calloc(SUNDER_MAX(count, 1), SUNDER_MAX(size, 1)));
}

void *sunder_try_reallocate(void *items, size_t count, size_t size)
{
    char *moved = reallocarray(items, SUNDER_MAX(count, 1), size);
    /* Giving back a gigabyte of small pages takes 90 ms. The advice covers the whole mapping, or
     * that would be cut in two and have to be copied when it next grows. */
    if (moved && count * size >= (size_t)2 * HUGE_PAGE) {
        const size_t offset = (uintptr_t)moved % (size_t)getpagesize();
        madvise(moved - offset, offset + malloc_usable_size(moved), MADV_HUGEPAGE);
    }
    return moved;
}

void *sunder_reallocate(void *items, size_t count, size_t size)
{
    return or_abort(sunder_try_reallocate(items, count, size));
}

char *sunder_copy_string(const char *string)
{
    return or_abort(strdup(string));
}

void *sunder_grow(void *items, size_t *capacity, size_t needed, size_t size)
{
    *capacity = SUNDER_MAX(needed, 2 * *capacity + 8);
    return sunder_reallocate(items, *capacity, size);
}

void sunder_expect_writes(void *start, size_t size)
{
    const size_t offset = (uintptr_t)start % (size_t)getpagesize();
    if (size >= FEW_PAGES)
        madvise((char *)start - offset, offset + size, POPULATE_WRITE);
}

void *sunder_pages_map(size_t size)
{
    if (size < SMALLEST_MAPPING) {
        void *memory = NULL;
        return posix_memalign(&memory, CACHE_LINE, size) == 0 ? memset(memory, 0, size) : NULL;
    }
    void *pages = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED)
        return NULL;
    /* Faulting in small pages costs more than computing the values that fill them. */
    if (size >= HUGE_PAGE)
        madvise(pages, size, MADV_HUGEPAGE);
    else
        sunder_expect_writes(pages, size);
    return pages;
}

void sunder_pages_unmap(void *pages, size_t size)
{
    if (size < SMALLEST_MAPPING)
        free(pages);
    else if (pages)
        munmap(pages, size);
}
