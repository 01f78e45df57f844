/* JSON in a C string is easier to read with apostrophes for its quotes. */
#pragma once

#include <string.h>

#include "base/memory.h"

/* Release with free. */
static inline char *with_quotes(const char *text)
{
    char *json = sunder_copy_string(text);
    for (char *mark = strchr(json, '\''); mark; mark = strchr(mark, '\''))
        *mark = '"';
    return json;
}
