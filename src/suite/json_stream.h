/* Cuts a text into tasks: objects, and arrays of them, one after another. That covers one object,
 * one array and JSON Lines. Only one task is parsed at a time, and a broken one is stepped over. */
#pragma once

#include "base/json_document.h"

/* A copy reads ahead without disturbing the original. */
typedef struct sunder_stream {
    const char *next;
    const char *end;
    int line; /* of `next`, from 1 */
    int column;
    bool in_array;
} sunder_stream;

/* Borrows the text. */
sunder_stream sunder_stream_open(const char *text, size_t length);

/* Moves to the next task. Returns false at the end of the text. */
bool sunder_stream_seek(sunder_stream *stream);

/* Parses the task that was sought, and moves past it. On failure the document has no root. Lines
 * and columns count from the start of the task. */
bool sunder_stream_take(sunder_stream *stream, sunder_document *document, sunder_error *error);
