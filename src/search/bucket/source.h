/* The values of one level in batches, whether stored or not. */
#pragma once

#include "search/bucket/evaluator.h"

/* In place of a non-terminal: the one empty lane that leaves are applied to. */
#define SUNDER_NO_ARGUMENT UINT32_MAX

struct sunder_source {
    sunder_stream *stream;
    sunder_level_request request;
    sunder_batch batch; /* never empty when ready */
    bool computed;

    /* Read from the bank. */
    uint32_t next_block; /* in the batch's tier */
    uint32_t first_places[SUNDER_BATCH_BLOCKS];
    sunder_mask held_back; /* of the batch's one block, where batches have fewer lanes */

    /* Computed. */
    sunder_walk walk;
    sunder_evaluator evaluator;
    sunder_scratch blocks;
    bool complete;   /* on all columns, not just the probes */
    bool sieved;     /* without the values that the bank has */
    bool overflowed; /* some of the application is left for a wider tier */
    sunder_mask overflow[SUNDER_BATCH_BLOCKS]; /* which lanes of its axis */
    bool compacted;
    uint16_t axis_lanes[SUNDER_BATCH_LANES]; /* once compacted: where each lane came from */
};

sunder_source *sunder_source_open(sunder_stream *stream, sunder_level_request request);
/* The whole of a level that is next to be stored. Its arguments all are already. */
sunder_source *sunder_source_open_for_bank(sunder_stream *stream, uint32_t nonterminal,
                                           uint32_t level);
sunder_readiness sunder_source_next(sunder_source *source);

/* Keeps the source and its memory among the stream's spares. */
void sunder_source_close(sunder_source *source);
void sunder_source_free_spares(sunder_stream *stream);

/* For a source that reads a stored level. */
sunder_reference sunder_source_reference(const sunder_source *stored, uint32_t lane);
/* Appends the program in a lane of the batch. */
void sunder_source_derive(const sunder_source *source, uint32_t lane, sunder_derivation *out);
/* For a source opened for the bank. */
sunder_origin_of sunder_source_origin;
