#include "search/bucket/bank.h"

#include <stdlib.h>

#include "base/random.h"

enum {
    FIRST_REGION = 64 << 10, /* a power of two, so that the later ones are whole huge pages */
    LARGEST_REGION = 64 << 20,
};

void sunder_bank_init(sunder_bank *bank, const sunder_layout *layout, bool prune, size_t limit)
{
    const sunder_grammar *grammar = layout->grammar;
    *bank = (sunder_bank){.layout = layout, .prune = prune, .limit = limit, .version = 1};
    bank->shelves = SUNDER_NEW(sunder_bank_shelf, grammar->nonterminal_count);
    for (uint32_t n = 0; n < grammar->nonterminal_count; n++)
        SUNDER_EACH_RULE (rule, grammar, n)
            bank->shelves[n].origin_words =
                SUNDER_MAX(bank->shelves[n].origin_words, 1 + rule->arity);
}

void sunder_bank_release(sunder_bank *bank)
{
    for (uint32_t n = 0; n < bank->layout->grammar->nonterminal_count; n++) {
        for (uint32_t t = 0; t < SUNDER_PACKED_TIERS; t++)
            free(bank->shelves[n].blocks[t].items);
        free(bank->shelves[n].ends.items);
    }
    free(bank->shelves);
    for (size_t i = 0; i < bank->regions.count; i++)
        sunder_pages_unmap(bank->regions.items[i].start, bank->regions.items[i].size);
    free(bank->regions.items);
    sunder_fingerprints_release(&bank->known);
    sunder_arena_release(&bank->boxed);
}

size_t sunder_bank_bytes(const sunder_bank *bank)
{
    return bank->block_bytes + bank->boxed.size + bank->known.capacity * sizeof *bank->known.slots;
}

static size_t spare_bytes(const sunder_bank *bank)
{
    return bank->limit - SUNDER_MIN(sunder_bank_bytes(bank), bank->limit);
}

uint32_t sunder_bank_level_size(const sunder_bank *bank, uint32_t nonterminal, uint32_t level)
{
    const sunder_tier_counts start = sunder_bank_level_start(bank, nonterminal, level);
    const sunder_tier_counts end = sunder_bank_level_start(bank, nonterminal, level + 1);
    uint32_t size = 0;
    for (uint32_t t = 0; t < SUNDER_PACKED_TIERS; t++)
        size += end.of[t] - start.of[t];
    return size;
}

/* Functions are partial applications to distinct values, so no two are known to be the same. */
static bool merges(const sunder_bank *bank, const sunder_batch *batch)
{
    return bank->prune && batch->shape->type->kind != SUNDER_TYPE_FUNCTION;
}

typedef uint64_t batch_prints[SUNDER_BATCH_BLOCKS][SUNDER_LANES];

/* Also fetches their slots, all together, so that the misses overlap. */
static void fingerprint(const sunder_bank *bank, uint32_t nonterminal, const sunder_batch *batch,
                        batch_prints prints)
{
    const sunder_layout *layout = bank->layout;
    const uint64_t salt = sunder_scramble(nonterminal + 1);
    for (uint32_t b = 0; b < batch->block_count; b++) {
        if (!batch->live[b])
            continue;
        batch->tier->hash(sunder_batch_rows(batch, b, 0, layout->column_count), batch->shape->type,
                          layout->keys, batch->live[b], prints[b]);
        SUNDER_EACH_LANE_IN (lane, batch->live[b]) {
            uint64_t print = sunder_scramble(prints[b][lane] + salt);
            prints[b][lane] = print ? print : 1;
            __builtin_prefetch(sunder_fingerprints_home(&bank->known, print));
        }
    }
}

/* With `learner`, which is the bank's own set, the values that stay are known from then on. */
static void sieve(const sunder_bank *bank, uint32_t nonterminal, sunder_batch *batch,
                  sunder_fingerprints *learner)
{
    batch_prints prints;
    fingerprint(bank, nonterminal, batch, prints);
    for (uint32_t b = 0; b < batch->block_count; b++) {
        sunder_mask fresh = 0;
        SUNDER_EACH_LANE_IN (lane, batch->live[b]) {
            uint64_t *slot = sunder_fingerprints_slot(&bank->known, prints[b][lane]);
            fresh |= (sunder_mask)(*slot == 0) << lane;
            if (learner)
                *slot = prints[b][lane];
        }
        batch->live[b] = fresh;
    }
    batch->count = sunder_masks_count(batch->live, batch->block_count);
    if (learner)
        learner->count += batch->count;
}

void sunder_bank_drop_known(const sunder_bank *bank, uint32_t nonterminal, sunder_batch *batch)
{
    if (merges(bank, batch) && bank->known.count > 0)
        sieve(bank, nonterminal, batch, NULL);
}

static char *new_block(sunder_bank *bank, size_t size)
{
    if (size > spare_bytes(bank))
        return NULL;
    if (size > bank->region_room) {
        size_t wanted = FIRST_REGION;
        while (wanted < 2 * bank->block_bytes && wanted < LARGEST_REGION)
            wanted *= 4;
        wanted = SUNDER_MAX(SUNDER_MIN(wanted, spare_bytes(bank)), size);
        const sunder_region region = {sunder_pages_map(wanted), wanted};
        if (!region.start)
            return NULL;
        SUNDER_PUSH(&bank->regions, region);
        bank->region_room = wanted;
    }
    const sunder_region *last = &bank->regions.items[bank->regions.count - 1];
    char *block = last->start + last->size - bank->region_room;
    bank->region_room -= size;
    bank->block_bytes += size;
    return block;
}

static uint32_t *origin_at(const sunder_bank *bank, uint32_t nonterminal, uint32_t tier,
                           uint32_t place)
{
    const sunder_bank_shelf *shelf = &bank->shelves[nonterminal];
    char *origins = shelf->blocks[tier].items[place / SUNDER_LANES] +
                    sunder_block_size(bank->layout, &bank->layout->shapes[nonterminal], tier);
    return (uint32_t *)origins + place % SUNDER_LANES * shelf->origin_words;
}

/* Some lanes of a batch's block on their way into the bank. */
typedef struct arrival {
    uint32_t nonterminal;
    const sunder_batch *batch;
    uint32_t block;
    sunder_origin_of *origin_of;
    const void *context;
} arrival;

static bool shelve(sunder_bank *bank, const arrival *from, sunder_mask lanes, uint32_t tier_index)
{
    const sunder_layout *layout = bank->layout;
    const sunder_tier *tier = layout->tiers[tier_index];
    const sunder_shape *shape = from->batch->shape;
    const sunder_rows rows = sunder_batch_rows(from->batch, from->block, 0, layout->column_count);
    sunder_bank_shelf *shelf = &bank->shelves[from->nonterminal];
    const size_t origin_size = shelf->origin_words * sizeof(uint32_t);
    uint32_t *count = &shelf->counts.of[tier_index];
    while (lanes) {
        const uint32_t first = *count % SUNDER_LANES;
        if (first == 0) {
            char *block = new_block(bank, sunder_block_size(layout, shape, tier_index) +
                                              SUNDER_LANES * origin_size);
            if (!block || *count >> SUNDER_PLACE_BITS)
                return false;
            SUNDER_PUSH(&shelf->blocks[tier_index], block);
        }
        const sunder_mask fitting = sunder_mask_take(lanes, SUNDER_LANES - first);
        tier->gather(shelf->blocks[tier_index].items[*count / SUNDER_LANES], first, rows, fitting);
        uint32_t *place = origin_at(bank, from->nonterminal, tier_index, *count);
        SUNDER_EACH_LANE_IN (lane, fitting) {
            from->origin_of(from->context, from->block * SUNDER_LANES + lane, place);
            place += shelf->origin_words;
        }
        *count += sunder_mask_count(fitting);
        lanes ^= fitting;
    }
    return true;
}

static bool add_block(sunder_bank *bank, const arrival *from)
{
    const sunder_batch *batch = from->batch;
    const sunder_rows rows = sunder_batch_rows(batch, from->block, 0, bank->layout->column_count);
    sunder_mask lanes = batch->live[from->block];
    if (batch->tier->keep)
        batch->tier->keep(rows, batch->shape->type, lanes, batch->fresh, &bank->boxed);
    for (uint32_t t = batch->tier_index; lanes; t--) {
        sunder_mask needy = lanes;
        if (t > 0)
            needy &= batch->tier->exceed(rows, bank->layout->tiers[t - 1]->bits);
        if (!shelve(bank, from, needy, t))
            return false;
        lanes ^= needy;
    }
    return sunder_bank_bytes(bank) <= bank->limit;
}

bool sunder_bank_expect_batch(sunder_bank *bank)
{
    return !bank->prune ||
           sunder_fingerprints_reserve(&bank->known, SUNDER_BATCH_LANES, spare_bytes(bank));
}

bool sunder_bank_add(sunder_bank *bank, uint32_t nonterminal, sunder_batch *batch,
                     sunder_origin_of *origin_of, const void *context)
{
    if (merges(bank, batch))
        sieve(bank, nonterminal, batch, &bank->known);
    for (uint32_t b = 0; b < batch->block_count; b++)
        if (!add_block(bank, &(arrival){nonterminal, batch, b, origin_of, context}))
            return false;
    return true;
}

void sunder_bank_finish_level(sunder_bank *bank, uint32_t nonterminal)
{
    sunder_bank_shelf *shelf = &bank->shelves[nonterminal];
    SUNDER_PUSH(&shelf->ends, shelf->counts);
    bank->version++;
}

void sunder_bank_truncate(sunder_bank *bank, uint32_t nonterminal, uint32_t level)
{
    sunder_bank_shelf *shelf = &bank->shelves[nonterminal];
    shelf->ends.count = SUNDER_MIN(shelf->ends.count, level);
    bank->version++;
}

static const uint32_t *origin_for(const sunder_bank *bank, uint32_t nonterminal,
                                  sunder_reference value)
{
    return origin_at(bank, nonterminal, value >> SUNDER_PLACE_BITS,
                     value & ((1U << SUNDER_PLACE_BITS) - 1));
}

uint32_t sunder_bank_rule(const sunder_bank *bank, uint32_t nonterminal, sunder_reference value)
{
    return *origin_for(bank, nonterminal, value);
}

void sunder_bank_derive(const sunder_bank *bank, uint32_t nonterminal, sunder_reference value,
                        sunder_derivation *out)
{
    const uint32_t *origin = origin_for(bank, nonterminal, value);
    const sunder_rule *rule = &bank->layout->grammar->rules[origin[0]];
    SUNDER_PUSH(out, origin[0]);
    for (uint32_t i = 0; i < rule->arity; i++)
        sunder_bank_derive(bank, rule->arguments[i], origin[1 + i], out);
}
