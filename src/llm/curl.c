#include "llm/curl.h"

#include <dlfcn.h>
#include <pthread.h>

#define LIBRARY "libcurl.so.4"

static sunder_curl loaded;
static sunder_error failure;

static void *find(void *library, const char *name)
{
    void *function = library ? dlsym(library, name) : NULL;
    if (!function && !*failure.message)
        sunder_fail(&failure, "asking an LLM needs libcurl (in Debian, libcurl4): %s", dlerror());
    return function;
}

static void load(void)
{
    void *library = dlopen(LIBRARY, RTLD_LAZY | RTLD_LOCAL);
#define FIND(name) loaded.name = find(library, "curl_" #name);
    SUNDER_CURL_FUNCTIONS(FIND)
}

const sunder_curl *sunder_curl_load(sunder_error *error)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load);
    if (!*failure.message)
        return &loaded;
    *error = failure;
    return NULL;
}
