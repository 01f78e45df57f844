#include "llm/curl.h"

#include <pthread.h>

#include "base/library.h"

static sunder_library library = {.file = "libcurl.so.4",
                                 .need = "asking an LLM needs libcurl (in Debian, libcurl4)"};
static sunder_curl loaded;

static void load(void)
{
    sunder_library_open(&library);
#define FIND(name) loaded.name = sunder_library_find(&library, "curl_" #name);
    SUNDER_CURL_FUNCTIONS(FIND)
}

const sunder_curl *sunder_curl_load(sunder_error *error)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load);
    return sunder_library_check(&library, error) ? &loaded : NULL;
}
