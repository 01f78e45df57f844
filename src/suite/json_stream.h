/* Cuts a file into tasks: objects, and arrays of them, one after another. That covers one object,
 * one array and JSON Lines. Only one task is held at a time, and a broken one is stepped over. */
#pragma once

#include "base/json_document.h"
#include "suite/window.h"

/* Starts as all zeros, but for an open window. */
typedef struct sunder_json_stream {
    sunder_window window;
    size_t next; /* in the window's text */
    int lines;   /* that come before it in the file */
    int columns; /* that come before it in its line */
    bool in_array;
} sunder_json_stream;

/* Moves to the next task, which may move the text. Returns false at the end of the file. */
bool sunder_json_stream_seek(sunder_json_stream *stream);

/* Whether the task that was sought ends within so many bytes. */
bool sunder_json_stream_is_short(sunder_json_stream *stream, size_t length);

/* Parses the task that was sought, and moves past it. On failure the document has no root, and its
 * text lasts up to its `end`. Lines and columns count from the start of the task. */
bool sunder_json_stream_take(sunder_json_stream *stream, sunder_document *document,
                             sunder_error *error);

/* Whether another task follows the one that was taken. Leaves its text in place. */
bool sunder_json_stream_has_more(const sunder_json_stream *stream);
