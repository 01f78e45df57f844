#include "mpi/verdict.h"

#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "mpi/checkpoint.h"

static sunder_result figures(const sunder_job *job, double now)
{
    const sunder_usage usage = sunder_job_usage(job);
    const bool exhausted = job->ended && job->status == SUNDER_EXHAUSTED;
    return (sunder_result){
        .status = job->ended ? job->status : SUNDER_INTERRUPTED,
        .dsl = job->dsl,
        .language = job->language,
        .programs = usage.programs,
        .cost_reached = exhausted ? SUNDER_COST_INFINITE : sunder_job_position(job).cost,
        .seconds = sunder_job_seconds(job, now),
        .cpu_seconds = usage.cpu_seconds,
        .peak_memory = usage.peak_memory,
        .ranks = (int)usage.ranks,
    };
}

/* NULL for an empty list. */
static sunder_answer *answers_of(const sunder_shortlist *list, sunder_arena *arena)
{
    const size_t count = list->entries.count;
    sunder_answer *answers = count ? SUNDER_ARENA_NEW(arena, sunder_answer, count) : NULL;
    for (size_t i = 0; i < count; i++) {
        const sunder_entry *entry = &list->entries.items[i];
        answers[i] = (sunder_answer){.program = entry->program,
                                     .cost = entry->merit.cost,
                                     .examples_passed = (uint32_t)entry->merit.passed,
                                     .rank = entry->rank};
    }
    return answers;
}

sunder_result sunder_verdict_so_far(const sunder_job *job, sunder_arena *arena)
{
    const double now = sunder_now();
    sunder_result result = figures(job, now);
    result.checkpoint = sunder_checkpoint_write(job, now, arena);
    result.partial = answers_of(&job->partial, arena);
    return result;
}

static void score(sunder_answer *answer, const sunder_job *job, sunder_arena *arena)
{
    const sunder_task *task = job->task;
    sunder_error error;
    const sunder_term *program =
        sunder_task_program(task, job->language, answer->program, arena, &error);
    answer->examples_passed = program ? sunder_examples_score(&task->examples, program) : 0;
    answer->tests_passed = program ? sunder_examples_score(&task->tests, program) : 0;
}

static int by_cost_then_text(const void *left, const void *right)
{
    const sunder_answer *a = left;
    const sunder_answer *b = right;
    if (a->cost != b->cost)
        return a->cost < b->cost ? -1 : 1;
    return strcmp(a->program, b->program);
}

static void add_solutions(sunder_result *result, sunder_job *job, sunder_arena *arena)
{
    const size_t count = job->solutions.entries.count;
    sunder_answer *answers = answers_of(&job->solutions, arena);
    for (size_t i = 0; i < count; i++) {
        score(&answers[i], job, arena);
        if (answers[i].examples_passed == job->task->examples.count)
            continue;
        sunder_fail(&job->cause, "the interpreter rejects a program that the search accepted: %s",
                    answers[i].program);
        result->status = SUNDER_ERROR;
        return;
    }
    qsort(answers, count, sizeof *answers, by_cost_then_text);
    result->status = SUNDER_SOLVED;
    result->solutions = answers;
    result->solution_count = (uint32_t)count;
}

static void add_partial(sunder_result *result, const sunder_job *job, sunder_arena *arena)
{
    sunder_answer *partial = answers_of(&job->partial, arena);
    if (!partial)
        return;
    score(partial, job, arena);
    if (partial->examples_passed < job->task->examples.count) {
        result->partial = partial;
        return;
    }
    /* A draft, or a program that needs the final check's greater allowance of steps. */
    result->status = SUNDER_SOLVED;
    result->solutions = partial;
    result->solution_count = 1;
}

/* One rank may settle on its answer while another has a better draft. */
static bool has_better_draft(const sunder_job *job)
{
    return !job->settings.search.solutions && job->partial.entries.count > 0 &&
           sunder_shortlist_leads(&job->partial, &job->solutions);
}

static void add_rivals(sunder_result *result, const sunder_job *job, sunder_arena *arena)
{
    sunder_answer *drafts = answers_of(&job->partial, arena);
    for (size_t i = 0; i < job->partial.entries.count; i++)
        if (drafts[i].examples_passed == job->task->examples.count &&
            strcmp(drafts[i].program, result->solutions[0].program) != 0)
            drafts[result->rival_count++] = drafts[i];
    result->rivals = drafts;
}

static void add_loads(sunder_result *result, const sunder_job *job, sunder_arena *arena)
{
    sunder_load *loads = SUNDER_ARENA_NEW(arena, sunder_load, job->loads.count);
    for (size_t rank = 0; rank < job->loads.count; rank++) {
        const sunder_load load = job->loads.items[rank];
        if (load.programs > 0 || load.cpu_seconds > 0)
            loads[result->load_count++] = load;
    }
    result->loads = loads;
}

sunder_result sunder_verdict_final(sunder_job *job, sunder_arena *arena)
{
    const double now = sunder_now();
    sunder_result result = figures(job, now);
    result.stop_seconds = job->round.count ? now - job->ended_at : 0;
    add_loads(&result, job, arena);
    if (job->solutions.entries.count)
        add_solutions(&result, job, arena);
    if (!job->solutions.entries.count || has_better_draft(job))
        add_partial(&result, job, arena);
    result.proposed = result.solution_count > 0 && job->proposed &&
                      strcmp(result.solutions[0].program, job->proposed) == 0;
    if (result.status == SUNDER_SOLVED && job->task->examples.open_count)
        add_rivals(&result, job, arena);
    if (result.status != SUNDER_SOLVED && job->cause.message[0])
        result.message = job->cause.message;
    else if (job->settings.search.solutions && result.status != job->status)
        result.message = "the search was cut short, so there may be more or cheaper solutions";
    const bool unfinished = result.status == SUNDER_INTERRUPTED ||
                            (result.status == SUNDER_SOLVED && job->settings.search.solutions);
    if (job->status == SUNDER_INTERRUPTED && unfinished && sunder_job_is_planned(job))
        result.checkpoint = sunder_checkpoint_write(job, now, arena);
    return result;
}
