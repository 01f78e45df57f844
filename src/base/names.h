/* Comparing names and other C strings. */
#pragma once

#include <stdbool.h>
#include <string.h>

static inline bool sunder_starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

/* The list ends with NULL. */
static inline bool sunder_is_among(const char *name, const char *const *names)
{
    while (*names && strcmp(*names, name) != 0)
        names++;
    return *names != NULL;
}
