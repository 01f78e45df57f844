/* The limits that a service and its clients both know. docs/service.md describes the lines. */
#pragma once

#include "base/json_document.h"

#define SUNDER_MAX_CLIENTS 64
#define SUNDER_LONGEST_REQUEST (16 << 20)
#define SUNDER_LONGEST_ID 256

/* A client's unfinished tasks, and the length of their requests. */
typedef struct sunder_workload {
    size_t tasks;
    size_t bytes;
} sunder_workload;

#define SUNDER_WORKLOAD_BYTES (16 << 20)

static inline bool sunder_workload_is_full(sunder_workload workload, size_t queue)
{
    return workload.tasks >= queue || workload.bytes >= SUNDER_WORKLOAD_BYTES;
}
