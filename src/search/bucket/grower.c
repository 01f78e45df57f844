#include "search/bucket/grower.h"

/* Smaller steps are mostly half-empty blocks, and say nothing of what the next will take. */
static const double LARGE_STEP = 20000;

static const sunder_levels *levels_of(const sunder_grower *grower)
{
    return grower->stream->census->levels;
}

/* How many levels of a non-terminal a bank of some height holds. Level 0 is always empty. */
static uint32_t levels_held(const sunder_grower *grower, uint32_t nonterminal, uint32_t height)
{
    const uint32_t context = levels_of(grower)->context[nonterminal];
    return height >= context ? height - context + 1 : 0;
}

sunder_work sunder_grower_work(const sunder_grower *grower)
{
    sunder_work work = {0, 0};
    for (uint32_t n = 0; n < levels_of(grower)->grammar->nonterminal_count; n++) {
        const uint32_t held = levels_held(grower, n, grower->height + 1);
        if (held > 0)
            sunder_work_add(&work, sunder_census_work(grower->stream->census, n, held - 1));
    }
    return work;
}

void sunder_grower_start(sunder_grower *grower)
{
    grower->candidates = sunder_grower_work(grower).candidates;
    grower->bytes_before = sunder_bank_bytes(grower->bank);
    grower->shelves_done = 0;
    const double expected = grower->candidates * grower->bytes_per_candidate;
    grower->full = (double)grower->bytes_before + expected > (double)grower->bank->limit;
    grower->growing = !grower->full;
}

static void finish_step(sunder_grower *grower)
{
    grower->growing = false;
    grower->height++;
    const double bytes = (double)(sunder_bank_bytes(grower->bank) - grower->bytes_before);
    if (grower->candidates >= LARGE_STEP)
        grower->bytes_per_candidate =
            SUNDER_MAX(grower->bytes_per_candidate, bytes / grower->candidates);
}

static void abandon_step(sunder_grower *grower)
{
    for (uint32_t n = 0; n < levels_of(grower)->grammar->nonterminal_count; n++)
        sunder_bank_truncate(grower->bank, n, levels_held(grower, n, grower->height));
    grower->stream->abandoned_height = grower->height + 1;
    grower->growing = false;
    grower->full = true;
}

/* Skips the shelves that get nothing. Those with the longest context come first: they are at
 * the lowest level, so the others may take them as arguments. */
static bool open_next_shelf(sunder_grower *grower)
{
    const sunder_levels *levels = levels_of(grower);
    for (; grower->shelves_done < levels->grammar->nonterminal_count; grower->shelves_done++) {
        const uint32_t nonterminal = levels->order[grower->shelves_done];
        const uint32_t held = levels_held(grower, nonterminal, grower->height + 1);
        if (held == 0)
            continue;
        if (held > levels->lowest[nonterminal]) {
            grower->source = sunder_source_open_for_bank(grower->stream, nonterminal, held - 1);
            return true;
        }
        sunder_bank_finish_level(grower->bank, nonterminal);
    }
    return false;
}

uint32_t sunder_grower_advance(sunder_grower *grower)
{
    if (!grower->source && !open_next_shelf(grower)) {
        finish_step(grower);
        return 0;
    }
    const bool roomy = sunder_bank_expect_batch(grower->bank);
    if (sunder_fingerprints_move(&grower->bank->known))
        return grower->stream->layout->batch_lanes;
    sunder_source *source = grower->source;
    const uint32_t nonterminal = source->request.nonterminal;
    const sunder_readiness progress = sunder_source_next(source);
    const uint32_t candidates = progress == SUNDER_READY ? source->batch.count : 0;
    if (progress == SUNDER_NOT_YET ||
        (progress == SUNDER_READY && roomy &&
         sunder_bank_add(grower->bank, nonterminal, &source->batch, sunder_source_origin, source)))
        return candidates;
    sunder_source_close(source);
    grower->source = NULL;
    if (progress == SUNDER_DONE) {
        sunder_bank_finish_level(grower->bank, nonterminal);
        grower->shelves_done++;
    } else {
        abandon_step(grower);
    }
    return candidates;
}

/* The highest level of each shelf that has a value; SUNDER_NEVER where it has none yet. */
static uint32_t *top_levels(const sunder_bank *bank, uint32_t count)
{
    uint32_t *tops = SUNDER_NEW(uint32_t, count);
    for (uint32_t n = 0; n < count; n++) {
        uint32_t held = (uint32_t)bank->shelves[n].ends.count;
        while (held > 0 && sunder_bank_level_size(bank, n, held - 1) == 0)
            held--;
        tops[n] = held > 0 ? held - 1 : SUNDER_NEVER;
    }
    return tops;
}

/* The first new value would have to be made of stored ones, so there is none once every such
 * combination lies within the bank. */
uint32_t sunder_grower_last_level(const sunder_grower *grower)
{
    const sunder_levels *levels = levels_of(grower);
    const sunder_grammar *grammar = levels->grammar;
    uint32_t *tops = top_levels(grower->bank, grammar->nonterminal_count);
    uint32_t last = 0;
    for (uint32_t n = 0; n < grammar->nonterminal_count && last < SUNDER_NEVER; n++) {
        const bool is_argument = n != SUNDER_START || levels->context[n] < SUNDER_NEVER;
        SUNDER_EACH_RULE (rule, grammar, n) {
            const uint32_t level = sunder_levels_sum(levels, rule, tops);
            if (sunder_rule_level(levels, rule) == SUNDER_NEVER ||
                (level < SUNDER_NEVER && is_argument &&
                 !sunder_bank_has_level(grower->bank, n, level)))
                last = SUNDER_NEVER;
            else if (level < SUNDER_NEVER && n == SUNDER_START)
                last = SUNDER_MAX(last, level);
        }
    }
    free(tops);
    return last;
}
