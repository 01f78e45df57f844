/* A shared library that is loaded at first use, since linking it would slow every start. */
#pragma once

#include "base/error.h"

/* Set the first two, and leave the rest zero. It stays loaded. */
typedef struct sunder_library {
    const char *file;
    const char *need; /* starts the message of a failure */
    void *handle;
    sunder_error failure; /* the first */
} sunder_library;

void sunder_library_open(sunder_library *library);
/* NULL if the library or the function is missing. */
void *sunder_library_find(sunder_library *library, const char *function);
/* Whether it was opened, and had all that was sought in it. */
bool sunder_library_check(const sunder_library *library, sunder_error *error);
