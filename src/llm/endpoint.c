#include "llm/endpoint.h"

#include <arpa/inet.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "llm/curl.h"

#define CHAT_PATH "/chat/completions"

enum {
    /* A shorter key is a placeholder, and hiding it would mangle programs. */
    SHORTEST_KEY = 4,
    /* A shorter value in a query is a setting, such as a version. */
    SHORTEST_QUERY_SECRET = 12,
};

typedef struct parsing {
    const sunder_curl *curl;
    CURLU *url;
    sunder_arena *arena;
} parsing;

/* NULL if the address has no such part. */
static char *part_of(const parsing *address, CURLUPart which)
{
    char *part = NULL;
    if (address->curl->url_get(address->url, which, &part, 0) != CURLUE_OK)
        return NULL;
    char *copy = sunder_arena_string(address->arena, part, strlen(part));
    address->curl->free(part);
    return copy;
}

static bool is_loopback(const char *host)
{
    struct in_addr number;
    if (inet_pton(AF_INET, host, &number) == 1)
        return ntohl(number.s_addr) >> IN_CLASSA_NSHIFT == IN_LOOPBACKNET;
    return strcasecmp(host, "localhost") == 0 || strcmp(host, "[::1]") == 0;
}

/* Providers publish either the base, such as /v1, or the whole path. */
static void complete_path(const parsing *address)
{
    sunder_buffer path = {0};
    sunder_buffer_text(&path, part_of(address, CURLUPART_PATH));
    while (path.count > 0 && path.items[path.count - 1] == '/')
        path.items[--path.count] = '\0';
    const size_t length = strlen(CHAT_PATH);
    if (path.count < length || strcmp(path.items + path.count - length, CHAT_PATH) != 0)
        sunder_buffer_text(&path, path.count ? CHAT_PATH : "/v1" CHAT_PATH);
    address->curl->url_set(address->url, CURLUPART_PATH, path.items, 0);
    free(path.items);
}

static void note_query_secrets(sunder_endpoint *endpoint, char *query)
{
    while (query) {
        const char *pair = strsep(&query, "&");
        const char *value = strchr(pair, '=');
        if (value && strlen(value + 1) >= SHORTEST_QUERY_SECRET)
            SUNDER_PUSH(&endpoint->secrets, value + 1);
    }
}

/* Messages leave out the variable's name, in case the key itself was given in its place. */
static bool take_key(sunder_endpoint *endpoint, const char *variable, bool encrypted,
                     sunder_error *error)
{
    const bool openai = encrypted && strcasecmp(endpoint->host, "api.openai.com") == 0;
    if (!variable && !openai)
        return true;
    const char *key = getenv(variable ? variable : "OPENAI_API_KEY");
    if (!key || !*key)
        return sunder_fail(error, "%s is not set in the environment",
                           variable ? "the variable that --key-variable names" : "OPENAI_API_KEY");
    for (const unsigned char *byte = (const unsigned char *)key; *byte; byte++)
        if (*byte <= ' ' || *byte > '~')
            return sunder_fail(error, "the key holds a space, a line break or a byte beyond ASCII");
    if (!encrypted && !endpoint->loopback)
        return sunder_fail(error, "a key is not sent to %s over plain http; use https, or a tunnel",
                           endpoint->host);
    endpoint->key = sunder_arena_string(&endpoint->arena, key, strlen(key));
    if (strlen(key) >= SHORTEST_KEY)
        SUNDER_PUSH(&endpoint->secrets, endpoint->key);
    return true;
}

static bool parse(sunder_endpoint *endpoint, const parsing *address, const char *url,
                  const char *key_variable, sunder_error *error)
{
    const bool encrypted = strncasecmp(url, "https://", strlen("https://")) == 0;
    if ((!encrypted && strncasecmp(url, "http://", strlen("http://")) != 0) ||
        address->curl->url_set(address->url, CURLUPART_URL, url, 0) != CURLUE_OK)
        return sunder_fail(error, "--endpoint takes an http:// or https:// URL, such as "
                                  "http://localhost:8080/v1");
    if (part_of(address, CURLUPART_USER) || part_of(address, CURLUPART_PASSWORD))
        return sunder_fail(error, "--endpoint may not hold a user or a password; put the key in "
                                  "the environment, and name it with --key-variable");
    complete_path(address);
    endpoint->url = part_of(address, CURLUPART_URL);
    endpoint->host = part_of(address, CURLUPART_HOST);
    endpoint->loopback = is_loopback(endpoint->host);
    note_query_secrets(endpoint, part_of(address, CURLUPART_QUERY));
    return take_key(endpoint, key_variable, encrypted, error);
}

bool sunder_endpoint_parse(sunder_endpoint *endpoint, const char *url, const char *key_variable,
                           sunder_error *error)
{
    *endpoint = (sunder_endpoint){0};
    const sunder_curl *curl = sunder_curl_load(error);
    if (!curl)
        return false;
    const parsing address = {curl, curl->url(), &endpoint->arena};
    const bool parsed = parse(endpoint, &address, url, key_variable, error);
    curl->url_cleanup(address.url);
    return parsed;
}

void sunder_endpoint_release(sunder_endpoint *endpoint)
{
    free(endpoint->secrets.items);
    sunder_arena_release(&endpoint->arena);
}

/* The length of the longest secret that the text starts with, or 0. */
static size_t leading_secret(const sunder_endpoint *endpoint, const char *text)
{
    size_t longest = 0;
    for (size_t i = 0; i < endpoint->secrets.count; i++) {
        const size_t length = strlen(endpoint->secrets.items[i]);
        if (length > longest && strncmp(text, endpoint->secrets.items[i], length) == 0)
            longest = length;
    }
    return longest;
}

void sunder_endpoint_redact(const sunder_endpoint *endpoint, const char *text, sunder_buffer *out)
{
    sunder_buffer_text(out, "");
    while (*text) {
        const size_t secret = leading_secret(endpoint, text);
        if (secret)
            sunder_buffer_text(out, "[hidden]");
        else
            sunder_buffer_add(out, text, 1);
        text += SUNDER_MAX(secret, 1);
    }
}
