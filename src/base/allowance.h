/* The time and memory that a thread may spend on getting a search ready.
 *
 * Whoever knows the user's limits sets an allowance for a block, and the work below asks for it,
 * however deep that lies. Work that can stop asks whether it is time to. Work that cannot, such as
 * a library's parser, asks beforehand whether it can be afforded. Outside any such block, all is
 * allowed. */
#pragma once

#include <stdint.h>

#include "base/error.h"

/* All zeros is no limit. */
typedef struct sunder_allowance {
    double seconds;
    size_t bytes;
    double since;
    bool overdue;
} sunder_allowance;

/* Returns the allowance that it replaces. */
sunder_allowance sunder_allowance_begin(double seconds, size_t bytes);
void sunder_allowance_end(const sunder_allowance *outer);

/* Until the end of the block. 0 is no limit. */
#define SUNDER_ALLOW(seconds, bytes)                                                          \
    __attribute__((cleanup(sunder_allowance_end), unused)) const sunder_allowance allowance = \
        sunder_allowance_begin(seconds, bytes)

/* Makes the block's time at least so long. One that is overdue stays so. */
void sunder_allowance_extend(double seconds);

/* SIZE_MAX without a limit. */
size_t sunder_allowed_memory(void);

/* Whether the time is not over, and work of so many seconds would not overrun it by much. */
bool sunder_has_time(double seconds);
/* The same for work that cannot be left out: once that has failed, the block is overdue. */
bool sunder_claim_time(double seconds);
bool sunder_is_overdue(void);

/* The bytes that parsing takes for a character, beyond what it takes for any: a comma in JSON
 * stands for a node of the tree. */
typedef uint8_t sunder_tariff[UINT8_MAX + 1];

/* Whether a text can be parsed and passed on to a search. With NULL for the text, whether
 * any of that length can. The answer depends on no clock. */
bool sunder_can_afford(const char *text, size_t length, const sunder_tariff tariff,
                       sunder_error *error);
