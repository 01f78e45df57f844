/* A part of a file's text, which moves on through it. The text is not checked. */
#pragma once

#include <stdio.h>

#include "base/buffer.h"

/* Holds at least this much, if the file has it. */
#define SUNDER_WINDOW_SIZE (1 << 20)

typedef struct sunder_window {
    sunder_buffer text;
    FILE *file;  /* has the rest of the text; NULL if the first window held it all */
    long offset; /* of that rest */
    bool ended;  /* there is no more */
    int failure; /* the errno of a read that ended it early. The text then ends in a NUL byte. */
} sunder_window;

/* "-" is standard input. A pipe is read to its end, into a temporary file if it outgrows the
 * window. Refuses more than `limit` bytes. Close the window even after a failure. */
bool sunder_window_open(sunder_window *window, const char *path, size_t limit, sunder_error *error);
void sunder_window_close(sunder_window *window);

/* Drops so many bytes at the front, and reads at least as many more as are left. Moves the text. */
void sunder_window_slide(sunder_window *window, size_t dropped);

/* One that moves on by itself. Release it with free(copy.text.items), before the original. */
sunder_window sunder_window_copy(const sunder_window *window);
