#include "mpi/audition.h"

#include <stdlib.h>

#include "guide/proposals/trial.h"

static bool hear_find(void *context, const sunder_find *find)
{
    sunder_job *job = context;
    const sunder_merit merit = {find->passed, find->order, find->cost, find->gaps, false};
    sunder_buffer text = {0};
    sunder_term_print(&text, find->program);
    sunder_shortlist_offer(&job->partial, merit, text.items, 0);
    free(text.items);
    return true;
}

void sunder_job_audition(sunder_job *job, const sunder_proposals *proposals,
                         const sunder_problem *unguided)
{
    sunder_problem problem = *unguided;
    problem.listener = hear_find;
    problem.context = job;
    const uint64_t limit = job->settings.max_programs;
    const uint64_t tried = sunder_proposals_try(proposals, &problem, limit ? limit : UINT64_MAX);
    job->earlier.programs = tried;
    job->unallotted -= limit ? tried : 0;
    SUNDER_PUSH(&job->loads, (sunder_load){.programs = tried});

    const sunder_entry *best = job->partial.entries.items;
    if (!best || best->merit.passed < problem.examples.count)
        return;
    job->proposed = sunder_copy_string(best->program);
    /* Only a search can tell which programs are the cheapest of all. */
    if (!problem.settings.solutions && best->merit.gaps == 0)
        sunder_shortlist_offer(&job->solutions, best->merit, best->program, 0);
}
