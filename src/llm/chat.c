#include "llm/chat.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/random.h"
#include "llm/http.h"

/* A prompt is paid for once a request, but a request that fails loses all its choices. */
#define LARGEST_BATCH 16
/* In seconds. */
#define FIRST_BACKOFF 0.5
#define LONGEST_BACKOFF 30
#define LONGEST_RETRY_AFTER 600

/* Servers that know only the old name may ignore the new one, and then nothing bounds the cost.
 * Those that need the new one say so. */
#define OLD_LIMIT "max_tokens"
#define NEW_LIMIT "max_completion_tokens"

struct sunder_chat {
    const sunder_endpoint *endpoint;
    sunder_chat_settings settings;
    sunder_http *http;
    sunder_random jitter;
    /* What has been learnt of the server. */
    bool has_answered;
    bool needs_new_limit;
    uint64_t batch;
};

typedef enum judgement {
    ANSWERED,
    ASK_DIFFERENTLY,
    ASK_LATER,
    REJECTED,
    FAILED,
} judgement;

typedef struct request {
    const char *prompt;
    uint64_t choices;
    cJSON *completions;
    sunder_yield *yield;
    double retry_after;
} request;

sunder_chat *sunder_chat_new(const sunder_endpoint *endpoint, sunder_chat_settings settings,
                             sunder_error *error)
{
    sunder_http *http = sunder_http_new(endpoint, settings.timeout, settings.interrupted, error);
    if (!http)
        return NULL;
    sunder_chat *chat = SUNDER_NEW(sunder_chat, 1);
    *chat = (sunder_chat){
        .endpoint = endpoint,
        .settings = settings,
        .http = http,
        .jitter = sunder_random_stream((uint64_t)(sunder_now() * 1e9), (uint64_t)getpid()),
        .batch = LARGEST_BATCH,
    };
    return chat;
}

void sunder_chat_free(sunder_chat *chat)
{
    if (chat)
        sunder_http_free(chat->http);
    free(chat);
}

static sunder_response post(const sunder_chat *chat, const request *question)
{
    cJSON *body = cJSON_CreateObject();
    cJSON *message = cJSON_CreateObject();
    cJSON_AddStringToObject(body, "model", chat->settings.model);
    cJSON_AddStringToObject(message, "role", "user");
    cJSON_AddStringToObject(message, "content", question->prompt);
    cJSON_AddItemToArray(cJSON_AddArrayToObject(body, "messages"), message);
    cJSON_AddNumberToObject(body, chat->needs_new_limit ? NEW_LIMIT : OLD_LIMIT,
                            chat->settings.max_tokens);
    if (question->choices > 1)
        cJSON_AddNumberToObject(body, "n", (double)question->choices);
    if (chat->settings.temperature >= 0)
        cJSON_AddNumberToObject(body, "temperature", chat->settings.temperature);
    char *json = cJSON_PrintUnformatted(body);
    const sunder_response response = sunder_http_post(chat->http, json);
    cJSON_free(json);
    cJSON_Delete(body);
    return response;
}

static judgement judge_delivery(const sunder_chat *chat, request *question,
                                sunder_delivery delivery)
{
    /* A slow server may manage fewer choices in the time. */
    if (delivery == SUNDER_TIMED_OUT)
        question->choices = (question->choices + 3) / 4;
    /* One that has never answered is more likely misspelt than restarting. */
    if (delivery == SUNDER_UNREACHABLE && !chat->has_answered)
        return FAILED;
    return delivery == SUNDER_UNDELIVERABLE ? FAILED : ASK_LATER;
}

static judgement judge_status(sunder_chat *chat, request *question, long status, const char *words)
{
    const bool invalid = status == 400 || status == 422;
    if (invalid && !chat->needs_new_limit && strstr(words, NEW_LIMIT)) {
        chat->needs_new_limit = true;
        return ASK_DIFFERENTLY;
    }
    /* Each server refuses `n` in its own words, some with a 500, and a refusal costs nothing. */
    if (question->choices > 1 && (invalid || (status == 500 && strstr(words, "choice")))) {
        question->choices = 1;
        return ASK_DIFFERENTLY;
    }
    if (invalid || status == 413)
        return REJECTED;
    const bool passing = status / 100 == 2 || status == 408 || status == 409 || status == 429;
    return passing || status >= 500 ? ASK_LATER : FAILED;
}

static const char *remark_on(const sunder_chat *chat, long status, const cJSON *reply)
{
    if (status / 100 == 2)
        return reply ? " without a completion" : ", but not with JSON";
    if (status / 100 == 3)
        return ", a redirect, which is not followed";
    if ((status == 401 || status == 403) && !chat->endpoint->key)
        return " (no key was sent; see --key-variable)";
    return status == 404 ? " (check --llm and the path of --endpoint)" : "";
}

static judgement judge_reply(sunder_chat *chat, request *question, sunder_response *response,
                             sunder_error *error)
{
    cJSON *reply = sunder_chat_reply_parse(&response->body);
    judgement verdict = ANSWERED;
    if (response->status / 100 != 2 ||
        !sunder_chat_reply_take(reply, chat->endpoint, question->choices, question->completions,
                                question->yield)) {
        sunder_buffer words = {0};
        sunder_chat_reply_explain(reply, response->body.items, chat->endpoint, &words);
        sunder_fail(error, "%s answered %ld%s%s%s", chat->endpoint->host, response->status,
                    remark_on(chat, response->status, reply), words.count ? ": " : "", words.items);
        verdict = sunder_chat_reply_is_out_of_quota(reply)
                      ? FAILED
                      : judge_status(chat, question, response->status, words.items);
        free(words.items);
    }
    cJSON_Delete(reply);
    return verdict;
}

static judgement attempt(sunder_chat *chat, request *question, sunder_error *error)
{
    sunder_response response = post(chat, question);
    question->retry_after = response.retry_after;
    if (response.delivery != SUNDER_DELIVERED)
        sunder_fail(error, "%s: %s", chat->endpoint->host, response.trouble);
    const judgement verdict = response.delivery == SUNDER_DELIVERED
                                  ? judge_reply(chat, question, &response, error)
                                  : judge_delivery(chat, question, response.delivery);
    free(response.body.items);
    return verdict;
}

/* Returns false if the server asks for too long a wait. */
static bool back_off(sunder_chat *chat, uint32_t retries, double retry_after, sunder_error *error)
{
    const sunder_error cause = *error;
    if (retry_after > LONGEST_RETRY_AFTER)
        return sunder_fail(error, "told to wait %.0f s, which is too long: %s", retry_after,
                           cause.message);
    const double backoff = fmin(ldexp(FIRST_BACKOFF, (int)retries), LONGEST_BACKOFF);
    const double seconds = retry_after + backoff * (1 + sunder_random_fraction(&chat->jitter)) / 2;
    sunder_fail(error, "trying again in %.1f s: %s", seconds, cause.message);
    if (chat->settings.notify)
        chat->settings.notify(error->message);
    const double end = sunder_now() + seconds;
    while (sunder_now() < end && !chat->settings.interrupted())
        nanosleep(&(struct timespec){.tv_nsec = 20000000}, NULL);
    return true;
}

sunder_chat_outcome sunder_chat_ask(sunder_chat *chat, const char *prompt, uint64_t most,
                                    cJSON *completions, sunder_yield *yield, sunder_error *error)
{
    const uint64_t choices = SUNDER_MIN(most, chat->batch);
    request question = {prompt, choices, completions, yield, 0};
    for (uint32_t retries = 0; !chat->settings.interrupted();) {
        const judgement verdict = attempt(chat, &question, error);
        if (verdict == ANSWERED) {
            chat->has_answered = true;
            if (question.choices < choices)
                chat->batch = question.choices;
            return SUNDER_CHAT_ANSWERED;
        }
        if (verdict == ASK_DIFFERENTLY || chat->settings.interrupted())
            continue;
        if (verdict != ASK_LATER || retries == chat->settings.retries ||
            !back_off(chat, retries++, question.retry_after, error))
            return verdict == REJECTED ? SUNDER_CHAT_REJECTED : SUNDER_CHAT_FAILED;
    }
    sunder_fail(error, "interrupted");
    return SUNDER_CHAT_FAILED;
}
