/* Reading what a chat endpoint sends back. All text that comes out is UTF-8 without secrets. */
#pragma once

#include <cJSON.h>

#include "llm/endpoint.h"

/* What became of the choices in some replies. */
typedef struct sunder_yield {
    uint64_t choices;
    uint64_t empty;
    uint64_t refused;
    uint64_t too_long; /* for a file of proposals */
    uint64_t cut_off;  /* at the limit on tokens; these are kept unless they are empty */
    uint64_t tokens;   /* of prompts and completions, as far as the server tells */
} sunder_yield;

/* Mends in place what is not text, which a model that stops inside a character can send. NULL if
 * the body is not JSON. Release with cJSON_Delete. */
cJSON *sunder_chat_reply_parse(sunder_buffer *body);

/* Adds the text of up to `most` choices to the array `completions`. False if there is no choice. */
bool sunder_chat_reply_take(const cJSON *reply, const sunder_endpoint *endpoint, uint64_t most,
                            cJSON *completions, sunder_yield *yield);

/* Appends the server's own words on a failure, on one line; perhaps none. `reply` may be NULL. */
void sunder_chat_reply_explain(const cJSON *reply, const char *body,
                               const sunder_endpoint *endpoint, sunder_buffer *out);

bool sunder_chat_reply_is_out_of_quota(const cJSON *reply);
