/* Goes in rounds, each wider and deeper than the last. The beam has all the states of a generation
 * breed together; depth-first search has them breed one at a time. */
#include "guide/steps/stepwise.h"

#include "guide/steps/answer.h"
#include "guide/steps/brood.h"
#include "guide/steps/finisher.h"
#include "guide/steps/tune.h"

enum {
    /* The examples that it starts on, and those that it may add when an answer fails one. */
    FIRST_EXAMPLES = 8,
    MOST_EXAMPLES = 32,
    FIRST_BRANCHES = 2,
    MOST_WIDTH = 1 << 19,
    MOST_DEPTH = 32,
    /* The depth at which the states are divided grows by one for each such factor of shares. */
    SHARES_PER_DEPTH = 32,
    /* One part in so many of the memory is for encodings. */
    MEMO_PART = 4,
    SETUP_WORK = 100000,
    RULE_WORK = 150,
};
#define FIRST_BEAM ((uint32_t)TUNE("W", 32))
#define BEAM_GROWTH TUNE("G", 3)
#define FIRST_DEPTH ((uint32_t)TUNE("D", 8))
#define ROUNDS_PER_DEPTH ((uint32_t)TUNE("R", 2))

typedef struct scout {
    sunder_workshop shop;
    sunder_toolkit toolkit;
    uint32_t examples[MOST_EXAMPLES];
    uint32_t example_count;
    sunder_memo memo;
    sunder_brood brood;
    sunder_finisher *finisher;
    size_t memory; /* for the brood and the generations */
    sunder_state start;
    sunder_generation generations[1 + MOST_DEPTH];
    uint32_t depth; /* of the newest generation */
    uint32_t round;
    uint32_t width;
    bool over;
    sunder_arena arena; /* of the bench */
} scout;

static void start_round(scout *search)
{
    for (uint32_t depth = 0; depth <= MOST_DEPTH; depth++)
        sunder_arena_release(&search->generations[depth].arena);
    search->generations[0] = (sunder_generation){.states = &search->start, .count = 1};
    search->depth = 0;
}

static void clear_bench(scout *search)
{
    start_round(search);
    sunder_finisher_free(search->finisher);
    sunder_brood_release(&search->brood);
    sunder_memo_release(&search->memo);
    sunder_arena_release(&search->arena);
}

/* Values that were equal may differ on a new example, so nothing outlasts a change of them. */
static void set_up_bench(scout *search)
{
    sunder_workshop *shop = &search->shop;
    const sunder_judge *judge = shop->mission.judge;
    const sunder_toolkit *toolkit = &search->toolkit;
    sunder_arena *arena = &search->arena;
    clear_bench(search);
    sunder_example examples[MOST_EXAMPLES];
    int64_t steps = 0;
    for (uint32_t i = 0; i < search->example_count; i++) {
        examples[i] = judge->problem->examples.items[search->examples[i]];
        steps = SUNDER_MAX(steps, judge->steps[search->examples[i]]);
    }
    sunder_bench *bench = &shop->bench;
    *bench = sunder_bench_make(toolkit, examples, search->example_count,
                               toolkit->givens.items, (uint32_t)toolkit->givens.count, steps,
                               arena);
    shop->operators = sunder_policy_match(shop->policy, toolkit, arena);
    const size_t memo_size = sunder_memo_init(&search->memo, sunder_lens_make(bench, arena),
                                              shop->mission.memory / MEMO_PART);
    search->memory = shop->mission.memory - SUNDER_MIN(memo_size, shop->mission.memory);
    sunder_memo_encode_into(&search->memo, shop, &bench->target, 1, arena);
    sunder_memo_encode_into(&search->memo, shop, bench->givens, bench->given_count, arena);
    search->finisher = sunder_finisher_new(shop, search->examples);
    search->start = sunder_bench_start(bench);
    for (uint32_t i = bench->given_count; i-- > 0;)
        if (bench->givens[i].hash == bench->target.hash)
            shop->found = &bench->givens[i];
    shop->work += SETUP_WORK;
}

static void destroy(void *state)
{
    scout *search = state;
    clear_bench(search);
    sunder_toolkit_release(&search->toolkit);
    sunder_tape_release(&search->shop.tape);
    free(search);
}

static void *create(void *context, const sunder_mission *mission)
{
    const sunder_stepwise *options = context;
    const sunder_problem *problem = mission->judge->problem;
    scout *search = SUNDER_NEW(scout, 1);
    search->shop =
        (sunder_workshop){.options = *options, .mission = *mission, .policy = options->network};
    search->toolkit = sunder_toolkit_of(problem->grammar);
    search->example_count = SUNDER_MIN(problem->examples.count, FIRST_EXAMPLES);
    search->width = options->depth_first ? FIRST_BRANCHES : FIRST_BEAM;
    if (search->example_count == 0 || search->toolkit.givens.count == 0 ||
        !sunder_tape_open(&search->shop.tape, SUNDER_TAPE_FORWARD, &(sunder_error){0})) {
        destroy(search);
        return NULL;
    }
    memcpy(search->examples, mission->judge->order, search->example_count * sizeof(uint32_t));
    set_up_bench(search);
    return search;
}

static size_t memory_held(const scout *search)
{
    size_t held = sunder_brood_memory(search->width) + search->brood.scratch.size;
    for (uint32_t depth = 0; depth <= MOST_DEPTH; depth++)
        held += search->generations[depth].arena.size;
    return held;
}

/* Widens as far as the last round suggests that the memory allows. */
static void widen(scout *search)
{
    const double width = search->width;
    const double wanted = search->shop.options.depth_first ? 1 + 1.25 * width : BEAM_GROWTH * width;
    const double affordable = 0.7 * width * (double)search->memory / (double)memory_held(search);
    search->width = (uint32_t)SUNDER_MIN(SUNDER_MIN(wanted, affordable), MOST_WIDTH);
    search->over = search->width < 1.2 * width;
    search->round++;
    start_round(search);
}

static uint32_t dividing_depth(uint32_t shares)
{
    uint32_t depth = 2;
    for (; shares > SHARES_PER_DEPTH; shares /= SHARES_PER_DEPTH)
        depth++;
    return depth;
}

static void start_brood(scout *search)
{
    const uint32_t deepest = SUNDER_MIN(FIRST_DEPTH + search->round / ROUNDS_PER_DEPTH, MOST_DEPTH);
    sunder_generation *parents = &search->generations[search->depth];
    while (search->depth == deepest || parents->expanded == parents->count) {
        if (search->depth == 0) {
            widen(search);
            return;
        }
        parents = &search->generations[--search->depth];
    }
    const uint32_t count = search->shop.options.depth_first ? 1 : parents->count;
    const bool divided = ++search->depth == dividing_depth(search->shop.mission.shares);
    sunder_brood_start(&search->brood, parents->states + parents->expanded, SUNDER_MAX(1, (uint32_t)(count * TUNE("P", 1))), search->width,
                       divided, parents + 1);
    parents->expanded += count;
}

static void work(scout *search)
{
    const bool idle = search->brood.stage == SUNDER_BROOD_IDLE;
    if (sunder_finisher_advance(search->finisher, &search->shop, idle))
        return;
    if (idle) {
        start_brood(search);
        return;
    }
    const sunder_litter litter = sunder_brood_advance(&search->brood, &search->shop, &search->memo);
    for (uint32_t i = 0; i < litter.count; i++)
        sunder_finisher_add(search->finisher, &litter.states[i]);
    search->over = memory_held(search) > search->memory;
}

static void offer(scout *search)
{
    sunder_workshop *shop = &search->shop;
    sunder_judge *judge = shop->mission.judge;
    const sunder_grammar *grammar = judge->problem->grammar;
    sunder_derivation derivation = {0};
    const sunder_term *answer =
        sunder_answer_spell(shop->found, grammar, &derivation, &shop->tape.arena);
    shop->found = NULL;
    shop->work += (uint64_t)RULE_WORK * grammar->rule_count;
    const uint32_t failed = answer ? sunder_judge_offer(judge, derivation.items, answer) : SUNDER_FITS;
    free(derivation.items);
    if (failed == SUNDER_FITS) {
        search->over |= answer && judge->draft.find.program;
        return;
    }
    for (uint32_t i = 0; i < search->example_count; i++)
        if (search->examples[i] == failed)
            return;
    if (search->example_count < MOST_EXAMPLES) {
        search->examples[search->example_count++] = failed;
        set_up_bench(search);
    }
}

/* Lanes make candidates by the hundred, so any beyond the limit are reported later, and an answer
 * waits until all before it have been. */
static uint64_t advance(void *state, uint64_t *programs, uint64_t limit)
{
    scout *search = state;
    sunder_workshop *shop = &search->shop;
    shop->work = shop->bench.work = 0;
    sunder_tape_reset(&shop->tape);
    if (shop->candidates == 0 && !shop->found) {
        if (search->over)
            return 0;
        work(search);
    }
    const uint64_t reported = SUNDER_MIN(shop->candidates, limit - *programs);
    *programs += reported;
    shop->candidates -= reported;
    if (shop->found && shop->candidates == 0)
        offer(search);
    return 1 + shop->work + shop->bench.work;
}

const sunder_scout_table sunder_stepwise_scout = {create, advance, destroy};
