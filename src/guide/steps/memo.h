/* Interns values by their hash, so that the network encodes each just once. The oldest go first. */
#pragma once

#include "guide/steps/lens.h"
#include "guide/steps/policy.h"

/* The most variables that one call encodes. */
#define SUNDER_MEMO_BATCH 64

typedef struct sunder_memo {
    const sunder_policy *policy;
    sunder_tape *tape;
    const sunder_lens *lens;
    struct sunder_memo_entry *ring;
    uint32_t capacity; /* a power of 2 */
    uint32_t *serials; /* by the low bits of a hash: of the latest entry with those */
    uint32_t next;     /* serial */
    uint64_t work;     /* in rough nanoseconds */
} sunder_memo;

/* Takes no more than `memory`, unless that is less than about 100 KB. Returns what it takes. */
size_t sunder_memo_init(sunder_memo *memo, const sunder_policy *policy, sunder_tape *tape,
                        size_t memory);
void sunder_memo_release(sunder_memo *memo);

/* Forgets every value. */
void sunder_memo_start(sunder_memo *memo, const sunder_lens *lens);

/* Gives the variables encodings that last until the next call. */
void sunder_memo_encode(sunder_memo *memo, sunder_datum *data, uint32_t count);
/* The same, with copies in the arena. */
void sunder_memo_encode_into(sunder_memo *memo, sunder_datum *data, uint32_t count,
                             sunder_arena *arena);
