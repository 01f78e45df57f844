/* Sqrt sampling: tries independent draws from the square-root distribution. */
#include <math.h>
#include <stdlib.h>

#include "grammar/logarithm.h"
#include "grammar/sqrt_mass.h"
#include "search/cheapest.h"
#include "search/method.h"
#include "search/sqrt/sampler.h"

/* Sampling under a cost bound ends when it has missed a program with a chance below 2^-this. */
static const double certainty_bits = 30;

/* Positions are this coarse so that the moment at which ranks join a task, a few thousand draws
 * in, does not choose their streams. */
#define PLACE_DRAWS 65536

typedef struct sqrt_search {
    sunder_search *search;
    sunder_sampler *sampler; /* NULL if the share is empty */
    uint32_t batch;          /* programs in it */
    uint32_t tried;          /* of those */
    uint64_t enough;         /* draws */
} sqrt_search;

static const sunder_prefixes *share_prefixes(const sunder_search *search)
{
    static const uint32_t start = SUNDER_START;
    static const sunder_prefix empty_prefix = {.holes = &start, .hole_count = 1};
    static const sunder_prefixes everything = {(sunder_prefix *)&empty_prefix, 1};
    return search->share.prefixes ? search->share.prefixes : &everything;
}

static bool is_above_max_cost(const sunder_search *search)
{
    const sunder_grammar *grammar = search->problem.grammar;
    const sunder_prefixes *prefixes = share_prefixes(search);
    sunder_cost *costs = SUNDER_NEW(sunder_cost, grammar->nonterminal_count);
    sunder_grammar_cheapest(grammar, costs);
    sunder_cost cheapest = SUNDER_COST_INFINITE;
    for (uint32_t i = 0; i < prefixes->count; i++) {
        sunder_cost cost = sunder_prefix_cheapest(&prefixes->items[i], costs);
        cheapest = SUNDER_MIN(cheapest, cost);
    }
    free(costs);
    return cheapest > search->problem.settings.max_cost;
}

/* Each program within the cost C is drawn with a chance of at least 1/M, where M = 2^(C/2) Z. So
 * there are at most M of them, and n draws miss one with a chance below M e^(-n/M). */
static uint64_t count_enough_draws(const sunder_search *search, const double *masses)
{
    sunder_cost max_cost = search->problem.settings.max_cost;
    if (max_cost >= SUNDER_COST_INFINITE)
        return UINT64_MAX;
    if (is_above_max_cost(search))
        return 0;
    const sunder_prefixes *prefixes = share_prefixes(search);
    double most = 0;
    for (uint32_t i = 0; i < prefixes->count; i++) {
        double mass = sunder_prefix_sqrt_mass(&prefixes->items[i], masses);
        most += sunder_exp2(SUNDER_MIN(mass + sunder_cost_bits(max_cost) / 2, 64));
    }
    double draws = ceil(most * M_LN2 * (sunder_log2(most) + certainty_bits));
    return draws < 0x1p63 ? (uint64_t)draws : UINT64_MAX;
}

/* A resumed share must not repeat its own draws, nor those of a share with another number. */
static sunder_random choose_stream(const sunder_search *search)
{
    const sunder_share *share = &search->share;
    uint64_t which = (uint64_t)share->count << 32 | share->index;
    sunder_random of_share = sunder_random_stream(search->problem.settings.seed, which);
    return sunder_random_stream(of_share.state, share->from.place);
}

static void *create(sunder_search *search, sunder_error *error)
{
    const sunder_grammar *grammar = search->problem.grammar;
    double *masses = sunder_grammar_sqrt_masses(grammar);
    if (!masses) {
        sunder_fail(error, "sqrt sampling needs a finite grammar: bound the depth or the size");
        return NULL;
    }
    sqrt_search *sampling = SUNDER_NEW(sqrt_search, 1);
    sampling->search = search;
    const sunder_prefixes *prefixes = share_prefixes(search);
    if (grammar->rule_count > 0 && prefixes->count > 0) {
        sampling->sampler = sunder_sampler_new(grammar, masses, prefixes, choose_stream(search),
                                               search->problem.settings.memory);
        sampling->enough = count_enough_draws(search, masses);
    }
    free(masses);
    return sampling;
}

static uint64_t draws_made(const sqrt_search *sampling)
{
    return sampling->search->share.from.place + sampling->search->programs;
}

static void try_next(sqrt_search *sampling)
{
    sunder_search *search = sampling->search;
    uint32_t program = sampling->tried++;
    search->programs++;
    if (!sunder_judge_is_needed(&search->judge))
        return;
    sunder_cost cost = 0;
    const uint32_t *derivation = sunder_sampler_derivation(sampling->sampler, program, &cost);
    if (cost <= search->problem.settings.max_cost)
        sunder_judge_try(&search->judge, search->problem.grammar, derivation, cost, cost);
}

static sunder_search_state advance(void *state)
{
    sqrt_search *sampling = state;
    if (!sampling->sampler)
        return SUNDER_SEARCH_EXHAUSTED;
    if (sampling->tried == sampling->batch) {
        sampling->tried = 0;
        if (!sunder_sampler_draw(sampling->sampler, &sampling->batch))
            return SUNDER_SEARCH_OUT_OF_MEMORY;
    }
    uint64_t work_before = sampling->search->judge.work;
    while (sampling->tried < sampling->batch && draws_made(sampling) < sampling->enough &&
           sunder_search_may_try(sampling->search, work_before))
        try_next(sampling);
    return draws_made(sampling) < sampling->enough ? SUNDER_SEARCH_RUNNING
                                                   : SUNDER_SEARCH_AT_MAX_COST;
}

static sunder_cost floor_cost(const void *state)
{
    (void)state;
    return SUNDER_COST_INFINITE;
}

static sunder_position position(const void *state)
{
    return (sunder_position){.place = draws_made(state) / PLACE_DRAWS * PLACE_DRAWS};
}

static void destroy(void *state)
{
    sqrt_search *sampling = state;
    sunder_sampler_free(sampling->sampler);
    free(sampling);
}

const sunder_method_table sunder_sqrt_method = {create, advance, floor_cost, position, destroy};
