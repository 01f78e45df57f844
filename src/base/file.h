#pragma once

#include "base/buffer.h"

#define SUNDER_BYTE_ORDER_MARK "\xef\xbb\xbf"

bool sunder_check_file_size(size_t size, size_t limit, sunder_error *error);

/* Appends a whole file ("-" is standard input). Refuses one that is longer than `limit` bytes.
 * Messages name the file. */
bool sunder_read_bytes(const char *path, size_t limit, sunder_buffer *bytes, sunder_error *error);
/* The same for text, less its byte-order mark. Refuses what is not UTF-8, holds a NUL, or is beyond
 * the allowance. */
bool sunder_read_text(const char *path, size_t limit, sunder_buffer *text, sunder_error *error);
/* The same, and tells whether there was a mark. */
bool sunder_read_marked_text(const char *path, size_t limit, sunder_buffer *text, bool *marked,
                             sunder_error *error);

const char *sunder_skip_byte_order_mark(const char *text);
/* Refuses text that is not UTF-8, or holds a NUL. */
bool sunder_check_encoding(const char *text, const char *end, sunder_error *error);
/* Treats a text as that of a file: returns it less its byte-order mark, or NULL unless it is UTF-8.
 */
const char *sunder_accept_text(const char *text, sunder_error *error);
