#include "search/deduce/pool.h"

#include <string.h>

#include "lang/interpret.h"
#include "search/deduce/conditional.h"

enum {
    /* No single scan or index may hold up a step for long. */
    MOST_ENTRIES = 1 << 20,
    MOST_EXPECTED = 1 << 15,
    /* A bank that has gained nothing over so many nodes has all the values there are. */
    BARREN_NODES = 8,
    BATCH_WORK = 300,
    BYTES_PER_WORK = 3,
    BASE_STEPS = 512,
    STEPS_PER_ITEM = 4,
};

void sunder_pool_init(sunder_pool *pool, sunder_judge *judge, size_t memory)
{
    const sunder_grammar *grammar = judge->problem->grammar;
    *pool = (sunder_pool){.judge = judge, .grammar = grammar, .memory = memory};
    sunder_levels_init(&pool->levels, grammar, judge->problem->settings.cost_unit);
    sunder_levels_init(&pool->stored_levels, grammar, pool->levels.unit);
    sunder_levels_even_out(&pool->stored_levels);
    for (uint32_t r = 0; r < grammar->rule_count; r++) {
        sunder_conditional unused;
        pool->stored_levels.rules[r] =
            sunder_conditional_of(grammar, r, &unused) ? SUNDER_NEVER : pool->levels.rules[r];
        pool->node += (double)pool->levels.rules[r] / grammar->rule_count;
    }
}

static void empty(sunder_pool *pool)
{
    if (!pool->stocks)
        return;
    for (uint32_t n = 0; n < pool->grammar->nonterminal_count; n++) {
        free(pool->stocks[n].levels);
        free(pool->stocks[n].references);
        for (uint32_t c = 0; c < pool->column_count; c++)
            free(pool->stocks[n].columns[c]);
    }
    free(pool->stocks);
    if (pool->copying)
        sunder_source_close(pool->copying);
    pool->copying = NULL;
    sunder_depot_release(&pool->depot);
    sunder_arena_release(&pool->lists);
}

void sunder_pool_release(sunder_pool *pool)
{
    empty(pool);
    sunder_levels_release(&pool->stored_levels);
    sunder_levels_release(&pool->levels);
}

/* Nested lists can be many times as large as a long example, and are then seldom of use. */
static void ration_steps(sunder_pool *pool)
{
    sunder_layout *layout = &pool->depot.layout;
    layout->starved = &pool->starved;
    for (uint32_t c = 0; c < layout->column_count; c++) {
        sunder_column *column = &layout->columns[c];
        const size_t size = sunder_example_size(&pool->judge->problem->examples, column->example);
        column->steps = SUNDER_MIN(column->steps, (int64_t)(BASE_STEPS + STEPS_PER_ITEM * size));
    }
}

void sunder_pool_restart(sunder_pool *pool, const sunder_selection *examples)
{
    empty(pool);
    pool->column_count = (uint32_t)examples->count;
    memcpy(pool->examples, examples->items, examples->count * sizeof *examples->items);
    /* The plain copy of a packed list is several times its size. */
    sunder_depot_init(&pool->depot, &pool->stored_levels, pool->judge, examples, SUNDER_PACK_SAFELY,
                      pool->memory / 4);
    if (pool->depot.layout.higher_order && !pool->judge->problem->settings.max_steps)
        ration_steps(pool);
    pool->stocks = SUNDER_NEW(sunder_stock, pool->grammar->nonterminal_count);
    for (uint32_t n = 0; n < pool->grammar->nonterminal_count; n++)
        pool->stocks[n].type = pool->grammar->nonterminals[n].type;
    pool->fruitful_height = 0;
}

static void make_room(sunder_stock *stock, uint32_t more, uint32_t columns)
{
    if (stock->count + more <= stock->capacity)
        return;
    stock->capacity = stock->count + more;
    stock->levels = sunder_reallocate(stock->levels, stock->capacity, sizeof *stock->levels);
    stock->references =
        sunder_reallocate(stock->references, stock->capacity, sizeof *stock->references);
    for (uint32_t c = 0; c < columns; c++) {
        stock->columns[c] =
            sunder_reallocate(stock->columns[c], stock->capacity, sizeof(sunder_value));
        sunder_expect_writes(stock->columns[c] + stock->count,
                             SUNDER_MIN(more, MOST_EXPECTED) * sizeof(sunder_value));
    }
}

/* Values that are undefined on an example are left out. */
static void copy_lanes(sunder_pool *pool, const sunder_source *source, uint32_t block,
                       sunder_mask lanes)
{
    const sunder_batch *batch = &source->batch;
    sunder_stock *stock = &pool->stocks[source->request.nonterminal];
    sunder_mask defined = lanes;
    for (uint32_t c = 0; c < pool->column_count; c++)
        defined &= batch->tier->unbox(sunder_batch_rows(batch, block, c, c + 1), stock->type, lanes,
                                      &pool->lists, &stock->columns[c][stock->count]);
    if (defined != lanes) {
        copy_lanes(pool, source, block, defined);
        return;
    }
    SUNDER_EACH_LANE_IN (lane, lanes) {
        stock->levels[stock->count] = source->request.level;
        stock->references[stock->count++] =
            sunder_source_reference(source, block * SUNDER_LANES + lane);
    }
}

static bool is_crowded(const sunder_pool *pool, const sunder_stock *stock)
{
    return stock->count >= MOST_ENTRIES || pool->lists.size > pool->memory / 2;
}

static void copy_batch(sunder_pool *pool)
{
    sunder_source *source = pool->copying;
    const sunder_stock *stock = &pool->stocks[source->request.nonterminal];
    pool->depot.grower.full |= is_crowded(pool, stock);
    if (is_crowded(pool, stock) || sunder_source_next(source) == SUNDER_DONE) {
        sunder_source_close(source);
        pool->copying = NULL;
        return;
    }
    for (uint32_t b = 0; b < source->batch.block_count; b++)
        copy_lanes(pool, source, b, source->batch.live[b]);
    pool->work += (uint64_t)source->batch.count * pool->column_count *
                  (stock->type->kind == SUNDER_TYPE_LIST ? 25 : 3);
}

static bool start_copying(sunder_pool *pool)
{
    const sunder_bank *bank = &pool->depot.bank;
    for (uint32_t n = 0; n < pool->grammar->nonterminal_count; n++) {
        sunder_stock *stock = &pool->stocks[n];
        while (sunder_bank_has_level(bank, n, stock->levels_copied)) {
            const uint32_t level = stock->levels_copied++;
            const uint32_t size = sunder_bank_level_size(bank, n, level);
            if (size == 0)
                continue;
            make_room(stock, size, pool->column_count);
            pool->copying =
                sunder_source_open(&pool->depot.stream, (sunder_level_request){n, level, 1, false});
            pool->fruitful_height = pool->depot.grower.height;
            return true;
        }
    }
    return false;
}

/* Of computing and storing one candidate. */
static double storing_work(const sunder_pool *pool)
{
    const sunder_layout *layout = &pool->depot.layout;
    const double numbers = (double)layout->batch_bytes / layout->batch_lanes / sizeof(int64_t);
    return 15 + (layout->packed ? numbers / 2 : 12.0 * layout->column_count + numbers / 8);
}

static bool is_full(const sunder_pool *pool)
{
    const sunder_grower *grower = &pool->depot.grower;
    return grower->full || grower->height >= SUNDER_MAX_LEVEL ||
           grower->height > pool->fruitful_height + BARREN_NODES * pool->node;
}

/* Nested lists can be many times as large as the examples, which the estimate goes by. */
static void store_a_batch(sunder_pool *pool)
{
    const size_t before = pool->depot.bank.boxed.size;
    const double estimate = sunder_grower_advance(&pool->depot.grower) * storing_work(pool);
    const size_t bytes = pool->depot.layout.higher_order ? pool->depot.bank.boxed.size - before : 0;
    pool->work += SUNDER_MAX((uint64_t)estimate, bytes / BYTES_PER_WORK);
}

bool sunder_pool_grow(sunder_pool *pool, uint64_t allowance)
{
    sunder_grower *grower = &pool->depot.grower;
    pool->work += BATCH_WORK;
    if (pool->copying) {
        copy_batch(pool);
    } else if (grower->growing) {
        store_a_batch(pool);
    } else if (!start_copying(pool)) {
        if (is_full(pool) ||
            sunder_grower_work(grower).candidates * storing_work(pool) > (double)allowance)
            return false;
        sunder_grower_start(grower);
    }
    return true;
}

void sunder_pool_derive(const sunder_pool *pool, uint32_t nonterminal, uint32_t entry,
                        sunder_derivation *out)
{
    sunder_bank_derive(&pool->depot.bank, nonterminal, pool->stocks[nonterminal].references[entry],
                       out);
}

uint32_t sunder_pool_level_of(const sunder_pool *pool, const uint32_t *rules, size_t count)
{
    uint32_t level = 0;
    for (size_t i = 0; i < count; i++)
        level = SUNDER_MIN(level + pool->levels.rules[rules[i]], SUNDER_NEVER);
    return level;
}

bool sunder_pool_run(sunder_pool *pool, const sunder_term *term, uint32_t example,
                     const sunder_value *inputs, sunder_arena *arena, sunder_value *result)
{
    const int64_t steps = pool->judge->steps[example];
    sunder_machine machine = {.arena = arena, .steps = steps};
    const bool defined = sunder_evaluate(&machine, term, inputs, result);
    pool->work += 10 + 3 * (uint64_t)(steps - SUNDER_MAX(machine.steps, 0));
    return defined;
}

bool sunder_pool_fits(sunder_pool *pool, const sunder_term *program, uint32_t example,
                      sunder_arena *arena)
{
    const sunder_example *values = sunder_pool_example(pool, example);
    sunder_value output;
    sunder_arena_reset(arena);
    return sunder_pool_run(pool, program, example, values->inputs, arena, &output) &&
           sunder_value_equal(pool->stocks[SUNDER_START].type, output, values->output);
}
