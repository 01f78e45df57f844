/* A replacement may be defined where the term is not, so no single hash can stand for all rounds.
 * Each round has its own index, and a term uses the one in which it has the fewest lookalikes. */
#include "constraint/lookalikes.h"

#include <stdlib.h>

enum {
    PROBES = 32
};

/* For each probe, a hash of the value; 0 where there is none. */
typedef uint32_t prints[PROBES];

struct sunder_lookalikes {
    sunder_trial *trial;
    sunder_candidates candidates;
    sunder_round_inputs probes[PROBES];
    prints *prints;          /* by candidate */
    uint64_t *index[PROBES]; /* sorted keys, one for each candidate */
    sunder_arena arena;
};

static uint64_t key_of(uint32_t print, size_t candidate)
{
    return (uint64_t)print << 32 | candidate;
}

static int by_key(const void *left, const void *right)
{
    const uint64_t a = *(const uint64_t *)left;
    const uint64_t b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

sunder_lookalikes *sunder_lookalikes_new(sunder_trial *trial, sunder_candidates candidates)
{
    sunder_lookalikes *self = SUNDER_NEW(sunder_lookalikes, 1);
    self->trial = trial;
    self->candidates = candidates;
    sunder_trial_first_rounds(trial, PROBES, &self->arena, self->probes);
    self->prints = SUNDER_ARENA_NEW(&self->arena, prints, candidates.count);
    for (uint32_t p = 0; p < PROBES; p++) {
        self->index[p] = SUNDER_ARENA_NEW(&self->arena, uint64_t, candidates.count);
        for (size_t c = 0; c < candidates.count; c++) {
            self->prints[c][p] = sunder_trial_print(trial, candidates.items[c], self->probes[p]);
            self->index[p][c] = key_of(self->prints[c][p], c);
        }
        qsort(self->index[p], candidates.count, sizeof(uint64_t), by_key);
    }
    return self;
}

void sunder_lookalikes_free(sunder_lookalikes *lookalikes)
{
    if (!lookalikes)
        return;
    free(lookalikes->candidates.items);
    sunder_arena_release(&lookalikes->arena);
    free(lookalikes);
}

/* The first place in a probe's index whose key is not below `key`. */
static const uint64_t *place_of(const sunder_lookalikes *self, uint32_t probe, uint64_t key)
{
    const uint64_t *first = self->index[probe];
    for (size_t count = self->candidates.count; count > 0;) {
        const size_t half = count / 2;
        const bool is_below = first[half] < key;
        first += is_below ? half + 1 : 0;
        count = is_below ? count - half - 1 : half;
    }
    return first;
}

static const sunder_term *if_upheld(const sunder_lookalikes *self, const sunder_term *term,
                                    const prints wanted, uint32_t candidate)
{
    for (uint32_t p = 0; p < PROBES; p++)
        if (wanted[p] && wanted[p] != self->prints[candidate][p])
            return NULL;
    const sunder_term *replacement = self->candidates.items[candidate];
    return sunder_trial_upholds(self->trial, term, replacement) ? replacement : NULL;
}

const sunder_term *sunder_lookalikes_find(sunder_lookalikes *lookalikes, const sunder_term *term,
                                          uint32_t from)
{
    const size_t count = lookalikes->candidates.count;
    prints wanted = {0};
    const uint64_t *first = NULL;
    const uint64_t *end = NULL;
    for (uint32_t p = 0; p < PROBES; p++) {
        wanted[p] = sunder_trial_print(lookalikes->trial, term, lookalikes->probes[p]);
        if (!wanted[p])
            continue;
        const uint64_t *low = place_of(lookalikes, p, key_of(wanted[p], from));
        const uint64_t *high = place_of(lookalikes, p, key_of(wanted[p], UINT32_MAX));
        if (low == high)
            return NULL;
        if (!first || high - low < end - first) {
            first = low;
            end = high;
        }
    }
    const sunder_term *found = NULL;
    for (const uint64_t *key = first; !found && key != end; key++)
        found = if_upheld(lookalikes, term, wanted, (uint32_t)*key);
    if (first || !sunder_trial_upholds(lookalikes->trial, term, term))
        return found;
    /* The term is defined now and then, but on no probe. */
    for (uint32_t c = from; !found && c < count; c++)
        found = if_upheld(lookalikes, term, wanted, c);
    return found;
}
