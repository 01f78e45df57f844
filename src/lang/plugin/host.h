/* Calling into a plug-in. */
#pragma once

#include "lang/primitive.h"

/* What a plug-in's function is given, and the machine that pays for what it does. */
typedef struct sunder_visit {
    sunder_host host;
    sunder_machine *machine;
} sunder_visit;

extern const sunder_host sunder_host_functions;

/* A host that lasts to the end of the block. */
#define SUNDER_HOST(machine) (&(sunder_visit){sunder_host_functions, (machine)}.host)
#define SUNDER_FREE_HOST(its_arena) \
    SUNDER_HOST((&(sunder_machine){.arena = (its_arena), .steps = INT64_MAX}))

/* The semantics of every plug-in's primitive. */
sunder_semantics sunder_run_import;
