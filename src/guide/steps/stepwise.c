/* Goes in rounds, each wider and deeper than the last. The beam has all the states of a generation
 * breed together; depth-first search has them breed one at a time. */
#include "guide/steps/stepwise.h"

#include "guide/steps/answer.h"
#include "guide/steps/brood.h"
#include "guide/steps/finisher.h"

enum {
    FIRST_BEAM = 32,
    BEAM_GROWTH = 3,
    /* A beam keeps one more state for each newest value as it widens by this much. */
    WIDTH_PER_VARIETY = 8192,
    FIRST_BRANCHES = 2,
    MOST_WIDTH = 1 << 19,
    /* Depth-first search pays for each level with a factor, and so starts shallower. */
    FIRST_BEAM_DEPTH = 14,
    FIRST_BRANCHING_DEPTH = 8,
    ROUNDS_PER_DEPTH = 2,
    MOST_DEPTH = 32,
    /* The depth at which the states are divided grows by one for each such factor of shares. */
    SHARES_PER_DEPTH = 32,
    SETUP_WORK = 100000,
    RULE_WORK = 150,
};

/* Bucket search does this many of its units of work in the time of one of ours. */
static const double EXCHANGE_RATE = 1.8;

typedef struct scout {
    sunder_studio studio;
    sunder_brood brood;
    sunder_finisher *finisher;
    sunder_state start;
    sunder_generation generations[1 + MOST_DEPTH];
    uint32_t depth; /* of the newest generation */
    uint32_t round;
    uint32_t width;
    bool over;
} scout;

static void clear(scout *search)
{
    for (uint32_t depth = 0; depth <= MOST_DEPTH; depth++)
        sunder_arena_release(&search->generations[depth].arena);
    sunder_finisher_free(search->finisher);
    sunder_brood_release(&search->brood);
}

static void start_round(scout *search)
{
    search->generations[0] = (sunder_generation){.states = &search->start, .count = 1};
    search->depth = 0;
}

static void start_over(scout *search)
{
    sunder_studio *studio = &search->studio;
    const sunder_bench *bench = &studio->bench;
    clear(search);
    start_round(search);
    search->finisher = sunder_finisher_new(studio);
    search->start = sunder_bench_start(bench);
    for (uint32_t i = bench->given_count; i-- > 0;)
        if (bench->givens[i].hash == bench->target.hash)
            studio->found = &bench->givens[i];
    studio->work += SETUP_WORK;
}

static void destroy(void *state)
{
    scout *search = state;
    clear(search);
    sunder_studio_release(&search->studio);
    free(search);
}

static void *create(void *context, const sunder_mission *mission)
{
    const sunder_stepwise *options = context;
    scout *search = SUNDER_NEW(scout, 1);
    if (!sunder_studio_open(&search->studio, options, mission)) {
        destroy(search);
        return NULL;
    }
    search->width = options->depth_first ? FIRST_BRANCHES : FIRST_BEAM;
    start_over(search);
    return search;
}

static size_t memory_held(const scout *search)
{
    size_t held = sunder_brood_memory(search->width) + search->brood.scratch.size +
                  sunder_finisher_memory(search->finisher);
    for (uint32_t depth = 0; depth <= MOST_DEPTH; depth++)
        held += search->generations[depth].arena.size;
    return held;
}

/* Widens as far as the last round suggests that the memory allows. */
static void widen(scout *search)
{
    const double width = search->width;
    const double wanted =
        search->studio.options.depth_first ? 1 + 1.25 * width : BEAM_GROWTH * width;
    const double affordable =
        0.7 * width * (double)search->studio.mission.memory / (double)memory_held(search);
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
    const bool depth_first = search->studio.options.depth_first;
    const uint32_t first_depth = depth_first ? FIRST_BRANCHING_DEPTH : FIRST_BEAM_DEPTH;
    const uint32_t deepest = SUNDER_MIN(first_depth + search->round / ROUNDS_PER_DEPTH, MOST_DEPTH);
    sunder_generation *parents = &search->generations[search->depth];
    while (search->depth == deepest || parents->expanded == parents->count) {
        if (search->depth == 0) {
            widen(search);
            return;
        }
        parents = &search->generations[--search->depth];
    }
    search->depth++;
    const sunder_breeding plan = {
        .parents = parents->states + parents->expanded,
        .parent_count = depth_first ? 1 : parents->count,
        .width = search->width,
        .variety = 1 + search->width / WIDTH_PER_VARIETY,
        .divided = search->depth == dividing_depth(search->studio.mission.shares),
    };
    sunder_brood_start(&search->brood, plan, parents + 1);
    parents->expanded += plan.parent_count;
}

static void work(scout *search)
{
    const bool idle = search->brood.stage == SUNDER_BROOD_IDLE;
    if (sunder_finisher_advance(search->finisher, &search->studio, idle))
        return;
    if (idle) {
        start_brood(search);
        return;
    }
    const sunder_litter litter = sunder_brood_advance(&search->brood, &search->studio);
    for (uint32_t i = 0; i < litter.count; i++)
        sunder_finisher_add(search->finisher, &litter.states[i]);
    search->over = memory_held(search) > search->studio.mission.memory;
}

static void offer(scout *search)
{
    sunder_studio *studio = &search->studio;
    sunder_judge *judge = studio->mission.judge;
    const sunder_grammar *grammar = judge->problem->grammar;
    sunder_derivation derivation = {0};
    const sunder_term *answer =
        sunder_answer_spell(studio->found, grammar, &derivation, &studio->tape.arena);
    studio->found = NULL;
    studio->work += (uint64_t)RULE_WORK * grammar->rule_count;
    const uint32_t failed =
        answer ? sunder_judge_offer(judge, derivation.items, answer) : SUNDER_FITS;
    free(derivation.items);
    if (failed == SUNDER_FITS)
        search->over |= answer && judge->draft.find.program;
    else if (sunder_studio_add_example(studio, failed))
        start_over(search);
}

/* Lanes make candidates by the hundred, so any beyond the limit are reported later, and an answer
 * waits until all before it have been. */
static uint64_t advance(void *state, uint64_t *programs, uint64_t limit)
{
    scout *search = state;
    sunder_studio *studio = &search->studio;
    sunder_studio_tidy(studio);
    if (studio->candidates == 0 && !studio->found) {
        if (search->over)
            return 0;
        work(search);
    }
    const uint64_t reported = SUNDER_MIN(studio->candidates, limit - *programs);
    *programs += reported;
    studio->candidates -= reported;
    if (studio->found && studio->candidates == 0)
        offer(search);
    return 1 + (uint64_t)(EXCHANGE_RATE * (double)sunder_studio_work(studio));
}

const sunder_scout_table sunder_stepwise_scout = {create, advance, destroy};
