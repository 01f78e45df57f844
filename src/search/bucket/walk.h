/* Goes through the programs of one level, a batch of them at a time. */
#pragma once

#include "search/bucket/stream.h"

typedef struct sunder_source sunder_source;

/* One rule applied to every live lane of one argument's batch, the axis, and to one lane of each
 * other argument's. A leaf is applied to a batch of one empty lane. */
typedef struct sunder_application {
    uint32_t rule;
    uint32_t arity;
    const sunder_shape *shape; /* of the result */
    const sunder_source *sources[SUNDER_MAX_ARITY];
    const sunder_batch *batches[SUNDER_MAX_ARITY];
    uint32_t lanes[SUNDER_MAX_ARITY];
    uint32_t axis;
    uint32_t tier;    /* the widest of the arguments' */
    uint32_t columns; /* the fewest of the arguments' */
} sunder_application;

/* All zeros is a closed walk. */
typedef struct sunder_walk {
    sunder_stream *stream;
    sunder_level_request request;
    sunder_catalogue catalogue;
    uint32_t listed_version; /* of the bank, when that was made */
    /* A batch of the lead goes to every production of its group while it is in the cache. */
    size_t group_start;
    size_t group_end;
    size_t next;
    sunder_source *lead;
    sunder_source *others[SUNDER_MAX_ARITY];
    uint32_t open_others;
    bool applying;
    sunder_application application;
} sunder_walk;

void sunder_walk_open(sunder_walk *walk, sunder_stream *stream, sunder_level_request request);
/* Moves `application` on. */
sunder_readiness sunder_walk_next(sunder_walk *walk);
/* Hands its sources back. It can be opened again. */
void sunder_walk_close(sunder_walk *walk);
void sunder_walk_release(sunder_walk *walk);

/* Appends the program in a lane of the application's axis. */
void sunder_application_derive(const sunder_application *application, uint32_t lane,
                               sunder_derivation *out);
