#include "search/search.h"

#include <stdlib.h>

#include "base/clock.h"
#include "search/method.h"

static const double step_seconds = 0.25e-3;

static const sunder_method_table *const methods[] = {
    [SUNDER_BUCKET] = &sunder_bucket_method,
    [SUNDER_HEAP] = &sunder_heap_method,
    [SUNDER_SQRT] = &sunder_sqrt_method,
};

sunder_search *sunder_search_new(const sunder_problem *problem, const sunder_share *share,
                                 sunder_error *error)
{
    sunder_search *search = SUNDER_NEW(sunder_search, 1);
    search->problem = *problem;
    search->share = *share;
    search->method = methods[problem->settings.method];
    sunder_judge_init(&search->judge, &search->problem);
    search->state = search->method->create(search, error);
    if (!search->state) {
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
    sunder_judge_release(&search->judge);
    free(search);
}

sunder_search_state sunder_search_step(sunder_search *search, uint64_t allowance)
{
    search->program_limit = search->programs + SUNDER_MIN(allowance, UINT64_MAX - search->programs);
    search->judge.paused = false;
    double deadline = sunder_now() + step_seconds;
    sunder_search_state state = SUNDER_SEARCH_RUNNING;
    do
        state = search->method->advance(search->state);
    while (state == SUNDER_SEARCH_RUNNING && search->programs < search->program_limit &&
           !search->judge.paused && sunder_now() < deadline);
    return state;
}

uint64_t sunder_search_programs(const sunder_search *search)
{
    return search->programs;
}

sunder_cost sunder_search_floor(const sunder_search *search)
{
    return search->method->floor(search->state);
}

sunder_position sunder_search_position(const sunder_search *search)
{
    return search->method->position(search->state);
}
