#include "guide/steps/memo.h"

#include <stdlib.h>
#include <string.h>

enum {
    LEAST_CAPACITY = 4 * SUNDER_MEMO_BATCH,
    MOST_CAPACITY = 1 << 17,
    SERIALS_PER_ENTRY = 2,
    ENCODING_WORK = 3500,
};

typedef struct sunder_memo_entry {
    uint64_t hash;
    float encoding[SUNDER_ENCODING_WIDTH];
} entry;

size_t sunder_memo_init(sunder_memo *memo, const sunder_policy *policy, sunder_tape *tape,
                        size_t memory)
{
    const size_t each = sizeof(entry) + SERIALS_PER_ENTRY * sizeof *memo->serials;
    size_t capacity = MOST_CAPACITY;
    while (capacity > LEAST_CAPACITY && capacity * each > memory)
        capacity /= 2;
    *memo = (sunder_memo){.policy = policy,
                          .tape = tape,
                          .ring = sunder_reallocate(NULL, capacity, sizeof(entry)),
                          .capacity = (uint32_t)capacity,
                          .serials = SUNDER_NEW(uint32_t, SERIALS_PER_ENTRY * capacity)};
    return capacity * each;
}

void sunder_memo_release(sunder_memo *memo)
{
    free(memo->ring);
    free(memo->serials);
}

void sunder_memo_start(sunder_memo *memo, const sunder_lens *lens)
{
    memo->lens = lens;
    /* Every serial so far is now too old, as is the 0 of a free place. */
    memo->next += memo->capacity;
}

/* Returns whether it is new. One that this batch might overwrite counts as gone. */
static bool intern(sunder_memo *memo, uint64_t hash, entry **place)
{
    uint32_t *serial = &memo->serials[hash & (SERIALS_PER_ENTRY * memo->capacity - 1)];
    *place = &memo->ring[*serial & (memo->capacity - 1)];
    if (memo->next - *serial < memo->capacity - SUNDER_MEMO_BATCH && (*place)->hash == hash)
        return false;
    *serial = memo->next++;
    *place = &memo->ring[*serial & (memo->capacity - 1)];
    (*place)->hash = hash;
    return true;
}

void sunder_memo_encode(sunder_memo *memo, sunder_datum *data, uint32_t count)
{
    entry *fresh[SUNDER_MEMO_BATCH];
    sunder_tensor *features = sunder_empty_rows(memo->tape, count, SUNDER_STEP_FEATURES);
    for (uint32_t i = 0; i < count; i++) {
        entry *place = NULL;
        if (intern(memo, data[i].hash, &place)) {
            fresh[features->rows] = place;
            sunder_lens_describe(memo->lens, &data[i],
                                 sunder_tensor_row(features, features->rows++));
        }
        data[i].encoding = place->encoding;
    }
    const sunder_tensor *encodings = sunder_policy_encode(memo->policy, memo->tape, features);
    for (uint32_t i = 0; i < features->rows; i++)
        memcpy(fresh[i]->encoding, sunder_tensor_row(encodings, i), sizeof fresh[i]->encoding);
    memo->work += (uint64_t)ENCODING_WORK * features->rows;
}

void sunder_memo_encode_into(sunder_memo *memo, sunder_datum *data, uint32_t count,
                             sunder_arena *arena)
{
    sunder_memo_encode(memo, data, count);
    for (uint32_t i = 0; i < count; i++)
        data[i].encoding = sunder_arena_copy(arena, data[i].encoding, sizeof memo->ring->encoding);
}
