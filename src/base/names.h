/* Lists of names that end with NULL. */
#pragma once

#include <stdbool.h>
#include <string.h>

static inline bool sunder_is_among(const char *name, const char *const *names)
{
    while (*names && strcmp(*names, name) != 0)
        names++;
    return *names != NULL;
}
