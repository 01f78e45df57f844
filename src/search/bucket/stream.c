#include "search/bucket/stream.h"

#include <stdlib.h>

void sunder_stream_enlarge(sunder_stream *stream, sunder_scratch *scratch, size_t size)
{
    free(scratch->allocation);
    stream->scratch_bytes += size - scratch->size;
    *scratch = (sunder_scratch){sunder_allocate(size + 64, 1), size};
}

uint32_t sunder_deal_until_ours(sunder_deal *deal, uint32_t available)
{
    const uint64_t start = SUNDER_MAX(deal->next, deal->first);
    const uint64_t ours = start + (deal->index + deal->count - start % deal->count) % deal->count;
    const uint32_t skipped = (uint32_t)SUNDER_MIN(ours - deal->next, available);
    deal->next += skipped + (skipped < available);
    return skipped;
}
