#include "search/deduce/shrinker.h"

enum {
    RIVAL_NODES = 3,
    /* Of building and running one node. */
    NODE_WORK = 25,
};

uint32_t sunder_rival_margin(const sunder_pool *pool)
{
    return pool->judge->problem->examples.open_count ? (uint32_t)(RIVAL_NODES * pool->node) : 0;
}

uint32_t sunder_propose(sunder_pool *pool, const sunder_derivation *program)
{
    sunder_judge *judge = pool->judge;
    const sunder_cost order =
        sunder_pool_level_of(pool, program->items, program->count) * pool->levels.unit;
    if (order > judge->problem->settings.max_cost)
        return SUNDER_FITS;
    const uint64_t before = judge->work;
    const uint32_t failed = sunder_judge_propose(judge, program->items, order);
    pool->work += 2 * (judge->work - before);
    return failed;
}

void sunder_shrinker_release(sunder_shrinker *shrinker)
{
    free(shrinker->program.items);
    free(shrinker->trial.items);
    sunder_arena_release(&shrinker->term);
    sunder_arena_release(&shrinker->values);
}

void sunder_shrinker_start(sunder_shrinker *shrinker, sunder_pool *pool,
                           const sunder_derivation *program, uint64_t work)
{
    shrinker->pool = pool;
    shrinker->part = shrinker->next = shrinker->program.count = 0;
    sunder_derivation_append(&shrinker->program, program->items, program->count);
    shrinker->reach =
        (uint32_t)SUNDER_MIN(work / (NODE_WORK * program->count * program->count), UINT32_MAX);
}

static uint32_t owner_of(const sunder_grammar *grammar, uint32_t rule)
{
    uint32_t low = 0;
    for (uint32_t high = grammar->nonterminal_count; low + 1 < high;) {
        const uint32_t middle = (low + high) / 2;
        if (grammar->nonterminals[middle].first_rule <= rule)
            low = middle;
        else
            high = middle;
    }
    return low;
}

static bool trial_fits(sunder_shrinker *shrinker)
{
    sunder_pool *pool = shrinker->pool;
    const uint32_t count = pool->judge->problem->examples.count;
    sunder_arena_reset(&shrinker->term);
    const sunder_term *term =
        sunder_grammar_term(pool->grammar, shrinker->trial.items, &shrinker->term);
    pool->work += 10 * shrinker->trial.count;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t example = (shrinker->hardest + i) % count;
        if (!sunder_pool_fits(pool, term, example, &shrinker->values)) {
            shrinker->hardest = example;
            return false;
        }
    }
    return true;
}

/* Completes a trial that ends with the substitute for a part of that length and level. */
static void try_substitute(sunder_shrinker *shrinker, size_t length, uint32_t level)
{
    sunder_derivation *trial = &shrinker->trial;
    const size_t end = shrinker->part + length;
    const bool cheaper = sunder_pool_level_of(shrinker->pool, trial->items + shrinker->part,
                                              trial->count - shrinker->part) < level;
    sunder_derivation_append(trial, shrinker->program.items + end, shrinker->program.count - end);
    if (!trial_fits(shrinker))
        return;
    sunder_propose(shrinker->pool, trial);
    if (!cheaper)
        return;
    const sunder_derivation old = shrinker->program;
    shrinker->program = *trial;
    *trial = old;
    shrinker->next = 0;
}

bool sunder_shrinker_advance(sunder_shrinker *shrinker)
{
    sunder_pool *pool = shrinker->pool;
    if (shrinker->part == shrinker->program.count)
        return false;
    const uint32_t *part = shrinker->program.items + shrinker->part;
    const size_t length = sunder_derivation_length(pool->grammar, part);
    const uint32_t level = sunder_pool_level_of(pool, part, length);
    const uint32_t nonterminal = owner_of(pool->grammar, *part);
    const sunder_stock *stock = &pool->stocks[nonterminal];
    const size_t next = ++shrinker->next;
    pool->work += 20 + 2 * shrinker->program.count;
    shrinker->trial.count = 0;
    sunder_derivation_append(&shrinker->trial, shrinker->program.items, shrinker->part);
    if (next < length) {
        if (owner_of(pool->grammar, part[next]) != nonterminal ||
            next > 4 + (size_t)shrinker->reach)
            return true;
        sunder_derivation_append(&shrinker->trial, part + next,
                                 sunder_derivation_length(pool->grammar, part + next));
    } else if (next - length < SUNDER_MIN(stock->count, shrinker->reach) &&
               stock->levels[next - length] < level + sunder_rival_margin(pool)) {
        sunder_pool_derive(pool, nonterminal, (uint32_t)(next - length), &shrinker->trial);
    } else {
        shrinker->part++;
        shrinker->next = 0;
        return true;
    }
    try_substitute(shrinker, length, level);
    return true;
}
