#include "search/search.h"

#include <stdlib.h>

#include "base/clock.h"
#include "constraint/rider.h"
#include "search/guided.h"
#include "search/method.h"

static const double step_seconds = 0.25e-3;
/* Of the work. The complete search keeps a little, since an inverse may miss programs. */
static const double CORE_PART = 0.98;

static const sunder_method_table *const methods[] = {
    [SUNDER_BUCKET] = &sunder_bucket_method,    [SUNDER_HEAP] = &sunder_heap_method,
    [SUNDER_SQRT] = &sunder_sqrt_method,        [SUNDER_ASTAR] = &sunder_astar_method,
    [SUNDER_THRESHOLD] = &sunder_rounds_method, [SUNDER_SORT_AND_ADD] = &sunder_rounds_method,
    [SUNDER_DFS] = &sunder_rounds_method,       [SUNDER_BFS] = &sunder_rounds_method,
};

static bool start_pass(sunder_search *search, sunder_error *error)
{
    sunder_judge_start_pass(&search->judge, search->share.from.pass);
    search->judge.starved = search->share.from.starved;
    search->state = search->method->create(search, error);
    return search->state != NULL;
}

/* A candidate that ran out of steps may be a solution, so the share is not exhausted yet. More
 * steps make another bank, and so other slices: unless prefixes define it, the share widens. */
static void start_over(sunder_search *search)
{
    search->method->destroy(search->state);
    sunder_share *share = &search->share;
    share->from = (sunder_position){.pass = share->from.pass + 1};
    if (!share->prefixes) {
        share->index = 0;
        share->count = 1;
    }
    start_pass(search, &(sunder_error){0});
}

/* If the problem has a core, the one scout goes there, and takes the others along. */
static void send_scouts_to_core(sunder_search *search)
{
    sunder_problem *problem = &search->problem;
    if (!sunder_may_deduce(problem) || problem->settings.solutions ||
        problem->settings.max_cost < SUNDER_COST_INFINITE || problem->examples.open_count > 0 ||
        !sunder_core_init(&search->core, problem))
        return;
    const sunder_scout scout = {
        .table = {sunder_core_scout_new, sunder_guided_scout_advance, sunder_guided_scout_free},
        .context = &search->core,
        .part = CORE_PART,
    };
    problem->scouts = sunder_arena_copy(&search->core.arena, &scout, sizeof scout);
    problem->scout_count = 1;
}

sunder_search *sunder_search_new(const sunder_problem *problem, const sunder_share *share,
                                 sunder_error *error)
{
    sunder_search *search = SUNDER_NEW(sunder_search, 1);
    search->problem = *problem;
    /* The one program that equivalence keeps for a value might be one that fails a check. */
    if (sunder_grammar_has_checks(problem->grammar))
        search->problem.settings.prune = false;
    search->share = *share;
    search->method = methods[problem->settings.method];
    send_scouts_to_core(search);
    sunder_judge_init(&search->judge, &search->problem);
    search->problem.settings.memory -= sunder_pacer_init(&search->pacer, &search->judge, share);
    if (!start_pass(search, error)) {
        sunder_search_free(search);
        return NULL;
    }
    return search;
}

void sunder_search_free(sunder_search *search)
{
    if (!search)
        return;
    if (search->state)
        search->method->destroy(search->state);
    sunder_pacer_release(&search->pacer);
    sunder_judge_release(&search->judge);
    sunder_core_release(&search->core);
    free(search);
}

static sunder_search_state advance(sunder_search *search)
{
    if (sunder_pacer_takes_turn(&search->pacer, sunder_search_floor(search), &search->programs,
                                search->program_limit))
        return SUNDER_SEARCH_RUNNING;
    return search->method->advance(search->state);
}

static void allow(sunder_search *search, uint64_t allowance)
{
    search->program_limit = search->programs + SUNDER_MIN(allowance, UINT64_MAX - search->programs);
}

sunder_search_state sunder_search_step(sunder_search *search, uint64_t allowance)
{
    allow(search, allowance);
    search->judge.paused = false;
    double deadline = sunder_now() + step_seconds;
    sunder_search_state state = SUNDER_SEARCH_RUNNING;
    do
        state = advance(search);
    while (state == SUNDER_SEARCH_RUNNING && search->programs < search->program_limit &&
           !search->judge.paused && sunder_now() < deadline);
    if (state != SUNDER_SEARCH_EXHAUSTED || !search->judge.starved || !search->judge.may_get_more)
        return state;
    start_over(search);
    return SUNDER_SEARCH_RUNNING;
}

bool sunder_search_work(sunder_search *search, uint64_t allowance, uint64_t *work)
{
    const uint64_t before = search->pacer.work;
    allow(search, allowance);
    const bool running = advance(search) == SUNDER_SEARCH_RUNNING;
    *work += search->pacer.work - before;
    return running && !search->judge.paused;
}

uint64_t sunder_search_programs(const sunder_search *search)
{
    return search->programs - search->judge.ruled_out;
}

sunder_cost sunder_search_floor(const sunder_search *search)
{
    return search->method->floor(search->state);
}

sunder_position sunder_search_position(const sunder_search *search)
{
    sunder_position position = search->method->position(search->state);
    position.pass = search->share.from.pass;
    position.starved = search->judge.starved;
    return position;
}
