/* What is asked of one example. `from` is an input and `to` the output. A trained model depends on
 * every question here, so a change to one calls for a new SUNDER_FEATURES_VERSION. */
#pragma once

#include "guide/rules/poll.h"
#include "guide/rules/view.h"

#define SUNDER_FEATURES_VERSION 1

/* What sort of item it is: its sign and factors, or its class of character. */
void sunder_ask_item(sunder_poll *poll, sunder_topic about, sunder_aspect aspect, int64_t item);
/* What one value is like. */
void sunder_ask_profile(sunder_poll *poll, sunder_topic about, const sunder_view *view);

/* Which items are kept, dropped, moved or new. `scratch` is for the call alone. */
void sunder_ask_order(sunder_poll *poll, sunder_topic about, sunder_aspect aspect,
                      sunder_sequence from, sunder_sequence to, sunder_arena *scratch);

/* How the output's numbers might be computed from one input's, or from two. */
void sunder_ask_arithmetic(sunder_poll *poll, sunder_topic about, const sunder_view *from,
                           const sunder_view *to, sunder_arena *scratch);
void sunder_ask_combination(sunder_poll *poll, sunder_topic about, const sunder_view *first,
                            const sunder_view *second, const sunder_view *to);

/* Arithmetic that wraps around. */
static inline int64_t sunder_plus_wrapped(int64_t a, int64_t b)
{
    return (int64_t)((uint64_t)a + (uint64_t)b);
}

static inline int64_t sunder_minus_wrapped(int64_t a, int64_t b)
{
    return (int64_t)((uint64_t)a - (uint64_t)b);
}

static inline int64_t sunder_times_wrapped(int64_t a, int64_t b)
{
    return (int64_t)((uint64_t)a * (uint64_t)b);
}
