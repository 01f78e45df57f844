/* libcurl, loaded at first use: linking it would slow every start. */
#pragma once

#include <curl/curl.h>

#include "base/error.h"

/* clang-format off */
#define SUNDER_CURL_FUNCTIONS(X)                                                                 \
    X(easy_cleanup) X(easy_getinfo) X(easy_init) X(easy_perform) X(easy_setopt) X(easy_strerror) \
    X(free) X(slist_append) X(slist_free_all) X(url) X(url_cleanup) X(url_get) X(url_set)
/* clang-format on */

typedef struct sunder_curl {
#define SUNDER_CURL_FIELD(name) __typeof__(curl_##name) *(name);
    SUNDER_CURL_FUNCTIONS(SUNDER_CURL_FIELD)
} sunder_curl;

/* NULL on failure. It stays loaded. */
const sunder_curl *sunder_curl_load(sunder_error *error);
