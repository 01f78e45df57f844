/* JSON with places. cJSON forgets where a node stood and rounds numbers to doubles, so each node's
 * offset in the text is kept in its `valueint`: errors point there, and numbers are read there. */
#pragma once

#include <cJSON.h>
#include <string.h>

#include "base/error.h"

#define SUNDER_JSON_SPACE " \t\r\n"

/* The longest text of one task or value. */
#define SUNDER_MAX_DOCUMENT_SIZE (64 << 20)

typedef struct sunder_document {
    const char *text;   /* lines and columns of errors count from here */
    const char *end;    /* of the value, or where it stopped being JSON */
    cJSON *root;        /* release with cJSON_Delete */
    bool out_of_memory; /* and so without a root */
} sunder_document;

/* Whether a text is within that limit and the allowance; see sunder_can_afford for a NULL one. */
bool sunder_document_fits(const char *text, size_t length, sunder_error *error);

/* Parses the value that the `length` bytes at `text` start with. If there is none, `root` is NULL
 * and sunder_document_fail tells why. */
sunder_document sunder_document_scan(const char *text, size_t length);

/* `limit` is where the broken value is taken to end. Returns false. */
bool sunder_document_fail(const sunder_document *document, const char *limit, sunder_error *error);

/* Parses a text that holds one value and nothing else. */
bool sunder_document_parse(const char *text, sunder_document *document, sunder_error *error);

static inline const char *sunder_document_place(const sunder_document *document, const cJSON *node)
{
    return document->text + node->valueint;
}

/* Whether both print alike, or both are NULL. cJSON_Compare takes time exponential in the depth. */
bool sunder_json_equal(const cJSON *a, const cJSON *b);

/* "a number", "a list" and so on, for messages. */
const char *sunder_json_kind(const cJSON *node);
