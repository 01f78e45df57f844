/* How a search ended. */
#pragma once

typedef enum sunder_status {
    SUNDER_SOLVED,
    SUNDER_EXHAUSTED,     /* no program within the grammar and its bounds fits */
    SUNDER_CONTRADICTORY, /* two examples have the same inputs and different outputs */
    SUNDER_TIMEOUT,
    SUNDER_LIMIT, /* on programs, cost or memory */
    SUNDER_INTERRUPTED,
    SUNDER_ERROR,
} sunder_status;

#ifdef __cplusplus
extern "C" {
#endif

/* As in records: "solved", "timeout" and so on. */
const char *sunder_status_name(sunder_status status);

#ifdef __cplusplus
}
#endif
