/* What the parts of one pass over a level share.
 *
 * A walk goes through the applications of a level's rules. It draws their arguments from sources.
 * A source reads its level from the bank or, if that is not stored, computes it from a walk of
 * its own. So a level of any height is streamed in a few batches of memory. */
#pragma once

#include "search/bucket/census.h"
#include "search/bucket/shortcuts.h"

/* Every call does a bounded amount of work, so it may come back with nothing yet. */
typedef enum sunder_readiness {
    SUNDER_READY,
    SUNDER_NOT_YET,
    SUNDER_DONE,
} sunder_readiness;

/* Following leads down from the top always ends at stored values or a leaf. Those come in slices of
 * one block, numbered alike on every rank, and each slice with all that is built on it goes to one
 * share. */
typedef struct sunder_deal {
    uint32_t index;
    uint32_t count;
    uint64_t first;   /* earlier slices were searched before */
    uint64_t next;    /* to be dealt */
    uint64_t current; /* this share has finished all of its slices before this one */

} sunder_deal;

typedef struct sunder_stream {
    const sunder_layout *layout;
    const sunder_bank *bank;
    sunder_census *census;
    sunder_shortcuts shortcuts;
    sunder_deal deal;
    /* The columns in the order of checking. Values that few candidates use are computed on the
     * first `probes` of them only. */
    uint32_t *probe_order;
    uint32_t probes;
    /* Values with this level plus context may have left a fingerprint without being stored. */
    uint32_t abandoned_height;
    SUNDER_VECTOR(struct sunder_source *) spare_sources;
    size_t scratch_bytes;
    uint64_t effort; /* measures work without a clock: 1 for a lane that is checked */
    size_t listed;   /* productions, since the search last returned */
    bool outgrown;   /* a list was too long for its packed column, so programs have been lost */
} sunder_stream;

/* Whether so much has been listed that it is time for a look at the clock. */
static inline bool sunder_stream_needs_rest(const sunder_stream *stream)
{
    return stream->listed > 10000;
}

/* A level, and how it is used. */
typedef struct sunder_level_request {
    uint32_t nonterminal;
    uint32_t level;
    double uses; /* candidates that each value goes into */
    bool dealt;  /* only this share's slices are wanted */
} sunder_level_request;

/* Working memory that only grows. All zeros is none. */
typedef struct sunder_scratch {
    char *allocation;
    size_t size;
} sunder_scratch;

void sunder_stream_enlarge(sunder_stream *stream, sunder_scratch *scratch, size_t size);

/* Starts on a cache line. The old content is lost when it grows. */
static inline char *sunder_stream_scratch(sunder_stream *stream, sunder_scratch *scratch,
                                          size_t size)
{
    if (size >= scratch->size)
        sunder_stream_enlarge(stream, scratch, size + 1);
    return scratch->allocation + (-(uintptr_t)scratch->allocation & 63);
}

/* Deals up to `available` slices, and stops after the first that is this share's. Returns how many
 * came before that one, or `available` if there was none. */
uint32_t sunder_deal_until_ours(sunder_deal *deal, uint32_t available);
