/* The stored programs: for each non-terminal and level, the values of one program per class.
 * It depends on nothing but the grammar, the examples and its limit, so ranks build equal ones. */
#pragma once

#include "search/bucket/fingerprints.h"
#include "search/bucket/layout.h"

/* A stored value of a known non-terminal: its tier in the top two bits, then its place. */
typedef uint32_t sunder_reference;
#define SUNDER_PLACE_BITS 30

typedef struct sunder_tier_counts {
    uint32_t of[SUNDER_PACKED_TIERS];
} sunder_tier_counts;

/* One non-terminal's values. Each lies in the narrowest tier that holds it. */
typedef struct sunder_bank_shelf {
    SUNDER_VECTOR(char *) blocks[SUNDER_PACKED_TIERS]; /* each followed by its lanes' origins */
    sunder_tier_counts counts;
    SUNDER_VECTOR(sunder_tier_counts) ends; /* `counts` after each finished level */
    uint32_t origin_words;
} sunder_bank_shelf;

typedef struct sunder_region {
    char *start;
    size_t size;
} sunder_region;

typedef struct sunder_bank {
    const sunder_layout *layout;
    bool prune;
    sunder_bank_shelf *shelves;
    sunder_fingerprints known;
    sunder_arena boxed; /* what boxed lanes point to */
    SUNDER_VECTOR(sunder_region) regions;
    size_t region_room;
    size_t block_bytes;
    size_t limit;
    uint32_t version; /* changes whenever the finished levels do */
} sunder_bank;

void sunder_bank_init(sunder_bank *bank, const sunder_layout *layout, bool prune, size_t limit);
void sunder_bank_release(sunder_bank *bank);
size_t sunder_bank_bytes(const sunder_bank *bank);

static inline bool sunder_bank_has_level(const sunder_bank *bank, uint32_t nonterminal,
                                         uint32_t level)
{
    return level < bank->shelves[nonterminal].ends.count;
}

/* Where a finished level starts in each tier; it ends where the next one starts. */
static inline sunder_tier_counts sunder_bank_level_start(const sunder_bank *bank,
                                                         uint32_t nonterminal, uint32_t level)
{
    return level ? bank->shelves[nonterminal].ends.items[level - 1] : (sunder_tier_counts){{0}};
}

uint32_t sunder_bank_level_size(const sunder_bank *bank, uint32_t nonterminal, uint32_t level);

/* Removes the lanes whose value the bank has. The batch must have all its columns. */
void sunder_bank_drop_known(const sunder_bank *bank, uint32_t nonterminal, sunder_batch *batch);

/* Writes how a lane of a batch was made: its rule, then a reference for each argument. */
typedef void sunder_origin_of(const void *context, uint32_t lane, uint32_t *origin);

/* Makes room among the fingerprints, which may then have to move. False if memory is short. */
bool sunder_bank_expect_batch(sunder_bank *bank);
/* Adds an expected batch's new values to the unfinished level. Returns false if memory runs out
 * first. */
bool sunder_bank_add(sunder_bank *bank, uint32_t nonterminal, sunder_batch *batch,
                     sunder_origin_of *origin_of, const void *context);

void sunder_bank_finish_level(sunder_bank *bank, uint32_t nonterminal);

/* Forgets the levels from `level` on, but not their fingerprints. Nothing can be added after. */
void sunder_bank_truncate(sunder_bank *bank, uint32_t nonterminal, uint32_t level);

/* The rule at the root of a stored value's program. */
uint32_t sunder_bank_rule(const sunder_bank *bank, uint32_t nonterminal, sunder_reference value);
void sunder_bank_derive(const sunder_bank *bank, uint32_t nonterminal, sunder_reference value,
                        sunder_derivation *out);
