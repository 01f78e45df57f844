#include "search/bucket/stream.h"

#include <stdlib.h>

char *sunder_stream_scratch(sunder_stream *stream, sunder_scratch *scratch, size_t size)
{
    if (size >= scratch->size) {
        free(scratch->allocation);
        stream->scratch_bytes += size + 1 - scratch->size;
        *scratch = (sunder_scratch){sunder_allocate(size + 64, 1), size + 1};
    }
    return scratch->allocation + (-(uintptr_t)scratch->allocation & 63);
}

bool sunder_deal_next(sunder_deal *deal)
{
    const uint64_t slice = deal->next++;
    if (slice < deal->first)
        return false;
    deal->current = slice;
    return slice % deal->count == deal->index;
}
