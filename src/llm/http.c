#include "llm/http.h"

#include <math.h>
#include <stdlib.h>

#include "llm/curl.h"

#define CONNECT_SECONDS 20L
#define LONGEST_REPLY ((size_t)8 << 20)

struct sunder_http {
    const sunder_curl *curl;
    CURL *handle;
    struct curl_slist *headers;
    bool (*interrupted)(void);
};

static size_t receive(const char *bytes, size_t size, size_t count, void *destination)
{
    sunder_buffer *body = destination;
    if (body->count + size * count > LONGEST_REPLY)
        return 0;
    sunder_buffer_add(body, bytes, size * count);
    return size * count;
}

static int should_stop(void *http, curl_off_t to_get, curl_off_t got, curl_off_t to_send,
                       curl_off_t sent)
{
    (void)to_get, (void)got, (void)to_send, (void)sent;
    return ((sunder_http *)http)->interrupted();
}

/* libcurl's own defaults are to follow no redirect and to verify certificates. */
static void configure(sunder_http *http, const sunder_endpoint *endpoint, double timeout)
{
    const sunder_curl *curl = http->curl;
    http->headers = curl->slist_append(NULL, "Content-Type: application/json");
    http->headers = curl->slist_append(http->headers, "Expect:");
    curl->easy_setopt(http->handle, CURLOPT_HTTPHEADER, http->headers);
    curl->easy_setopt(http->handle, CURLOPT_URL, endpoint->url);
    curl->easy_setopt(http->handle, CURLOPT_USERAGENT, "sunder/" SUNDER_VERSION);
    curl->easy_setopt(http->handle, CURLOPT_TIMEOUT_MS, (long)ceil(timeout * 1000));
    curl->easy_setopt(http->handle, CURLOPT_CONNECTTIMEOUT, CONNECT_SECONDS);
    curl->easy_setopt(http->handle, CURLOPT_NOSIGNAL, 1L);
    curl->easy_setopt(http->handle, CURLOPT_WRITEFUNCTION, receive);
    curl->easy_setopt(http->handle, CURLOPT_XFERINFOFUNCTION, should_stop);
    curl->easy_setopt(http->handle, CURLOPT_XFERINFODATA, http);
    curl->easy_setopt(http->handle, CURLOPT_NOPROGRESS, 0L);
    if (endpoint->loopback)
        curl->easy_setopt(http->handle, CURLOPT_PROXY, "");
    if (endpoint->key) {
        curl->easy_setopt(http->handle, CURLOPT_HTTPAUTH, CURLAUTH_BEARER);
        curl->easy_setopt(http->handle, CURLOPT_XOAUTH2_BEARER, endpoint->key);
    }
}

sunder_http *sunder_http_new(const sunder_endpoint *endpoint, double timeout,
                             bool (*interrupted)(void), sunder_error *error)
{
    const sunder_curl *curl = sunder_curl_load(error);
    if (!curl)
        return NULL;
    CURL *handle = curl->easy_init();
    if (!handle) {
        sunder_fail(error, "libcurl could not start");
        return NULL;
    }
    sunder_http *http = SUNDER_NEW(sunder_http, 1);
    *http = (sunder_http){.curl = curl, .handle = handle, .interrupted = interrupted};
    configure(http, endpoint, timeout);
    return http;
}

void sunder_http_free(sunder_http *http)
{
    if (!http)
        return;
    http->curl->easy_cleanup(http->handle);
    http->curl->slist_free_all(http->headers);
    free(http);
}

static sunder_delivery delivery_of(CURLcode code)
{
    switch (code) {
    case CURLE_OK:
        return SUNDER_DELIVERED;
    case CURLE_OPERATION_TIMEDOUT:
        return SUNDER_TIMED_OUT;
    case CURLE_COULDNT_RESOLVE_HOST:
    case CURLE_COULDNT_RESOLVE_PROXY:
    case CURLE_COULDNT_CONNECT:
    case CURLE_SSL_CONNECT_ERROR:
        return SUNDER_UNREACHABLE;
    case CURLE_PARTIAL_FILE:
    case CURLE_GOT_NOTHING:
    case CURLE_SEND_ERROR:
    case CURLE_RECV_ERROR:
    case CURLE_HTTP2:
    case CURLE_HTTP2_STREAM:
        return SUNDER_BROKEN_OFF;
    default:
        return SUNDER_UNDELIVERABLE;
    }
}

static const char *trouble_of(const sunder_curl *curl, CURLcode code)
{
    if (code == CURLE_WRITE_ERROR)
        return "the reply is too large; lower --max-tokens";
    if (code == CURLE_OPERATION_TIMEDOUT)
        return "no reply in time; see --request-timeout";
    return code == CURLE_PARTIAL_FILE ? "the reply was cut off" : curl->easy_strerror(code);
}

sunder_response sunder_http_post(sunder_http *http, const char *json)
{
    const sunder_curl *curl = http->curl;
    sunder_response response = {0};
    sunder_buffer_text(&response.body, "");
    curl->easy_setopt(http->handle, CURLOPT_POSTFIELDS, json);
    curl->easy_setopt(http->handle, CURLOPT_WRITEDATA, &response.body);
    const CURLcode code = curl->easy_perform(http->handle);
    response.delivery = delivery_of(code);
    response.trouble = trouble_of(curl, code);

    curl_off_t retry_after = 0; /* libcurl turns a date into seconds */
    curl->easy_getinfo(http->handle, CURLINFO_RETRY_AFTER, &retry_after);
    curl->easy_getinfo(http->handle, CURLINFO_RESPONSE_CODE, &response.status);
    response.retry_after = fmax((double)retry_after, 0);
    return response;
}
