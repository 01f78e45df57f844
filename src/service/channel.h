/* Lines of text to and from a peer. Nothing here waits for it. */
#pragma once

#include "base/buffer.h"

/* Set `in`, `out` and `longest_line`, and leave the rest zero. */
typedef struct sunder_channel {
    int in;
    int out;
    size_t longest_line;
    sunder_buffer input;
    size_t taken;   /* bytes of `input` that have been handed out */
    size_t scanned; /* and those known to hold no further line break */
    bool skipping;  /* the rest of a line that was too long */
    bool ended;     /* the peer will send no more */
    sunder_buffer output;
    size_t sent;
    int failure; /* the errno of a failed write, after which output is dropped */
} sunder_channel;

typedef struct sunder_line {
    const char *text; /* without its line break; NULL if it was too long */
    size_t length;
} sunder_line;

/* Leaves the descriptors open. */
void sunder_channel_release(sunder_channel *channel);

/* Reads once. Call when poll finds `in` ready. Ends the lines handed out so far. */
void sunder_channel_read(sunder_channel *channel);

/* Returns false if no further line has come whole. The last needs no line break. */
bool sunder_channel_next(sunder_channel *channel, sunder_line *line);

/* Whether sunder_channel_next has more to look at without another read. */
bool sunder_channel_has_input(const sunder_channel *channel);

/* Writes as much of `output` as the peer takes now. Returns whether it took any. */
bool sunder_channel_flush(sunder_channel *channel);

static inline size_t sunder_channel_unsent(const sunder_channel *channel)
{
    return channel->output.count - channel->sent;
}
