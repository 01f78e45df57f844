/* Getting completions from an OpenAI-compatible chat endpoint, whatever its quirks and moods. */
#pragma once

#include "llm/reply.h"

typedef struct sunder_chat sunder_chat;

typedef struct sunder_chat_settings {
    const char *model;
    double temperature; /* negative leaves it to the server */
    uint32_t max_tokens;
    double timeout; /* seconds, for one request */
    uint32_t retries;
    bool (*interrupted)(void);
    void (*notify)(const char *message); /* before each wait; may be NULL */
} sunder_chat_settings;

typedef enum sunder_chat_outcome {
    SUNDER_CHAT_ANSWERED,
    SUNDER_CHAT_REJECTED, /* this prompt was; another may fare better */
    SUNDER_CHAT_FAILED,
} sunder_chat_outcome;

/* Borrows the endpoint and the model's name. NULL on failure. */
sunder_chat *sunder_chat_new(const sunder_endpoint *endpoint, sunder_chat_settings settings,
                             sunder_error *error);
void sunder_chat_free(sunder_chat *chat);

/* Gets one reply, of 1 to `most` choices, and adds those with text to the array `completions`. */
sunder_chat_outcome sunder_chat_ask(sunder_chat *chat, const char *prompt, uint64_t most,
                                    cJSON *completions, sunder_yield *yield, sunder_error *error);
