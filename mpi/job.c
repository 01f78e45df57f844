#include "mpi/job.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/allowance.h"
#include "base/clock.h"

/* Of a task with open examples, to name the rivals of its answer. */
#define DRAFTS_KEPT 16
/* Shares that have used less processor time are never called lopsided. */
#define LOPSIDED_SECONDS 0.05

static const char *keep_string(sunder_task *task, const char *string)
{
    return string ? sunder_arena_string(&task->arena, string, strlen(string)) : NULL;
}

sunder_job *sunder_job_new(sunder_task *task, const sunder_settings *settings, void *ticket)
{
    sunder_job *job = SUNDER_NEW(sunder_job, 1);
    job->task = task;
    job->ticket = ticket;
    job->settings = *settings;
    job->settings.dsl = keep_string(task, settings->dsl);
    job->settings.weights = keep_string(task, settings->weights);
    job->settings.guidance.model = keep_string(task, settings->guidance.model);
    job->solutions.wanted = settings->search.solutions;
    job->partial.wanted = task->examples.open_count ? DRAFTS_KEPT : 0;
    job->unallotted = settings->max_programs;
    job->seconds_before = task->reading_seconds;
    return job;
}

static void release_round(sunder_round *round)
{
    if (round->split)
        sunder_split_free(round->split);
    free(round->shares);
}

void sunder_job_free(sunder_job *job)
{
    release_round(&job->round);
    sunder_shortlist_release(&job->solutions);
    sunder_shortlist_release(&job->partial);
    free(job->proposed);
    free(job->loads.items);
    free(job->remainder.items);
    free(job->problem.grammar.items);
    free(job->problem.examples.items);
    if (job->task)
        sunder_task_free(job->task);
    free(job);
}

void sunder_job_end(sunder_job *job, sunder_status status, const char *cause)
{
    if (job->ended && status != SUNDER_ERROR)
        return;
    job->ended = true;
    job->ended_at = sunder_now();
    job->status = status;
    sunder_fail(&job->cause, "%s", cause ? cause : "");
}

/* Deals what is left of --max-programs evenly to the shares that can still use it. */
static void allot_programs(sunder_job *job)
{
    sunder_round *round = &job->round;
    for (uint32_t i = 0, takers = round->busy; takers && job->unallotted; i++) {
        if (round->shares[i].report.last)
            continue;
        const uint64_t portion = (job->unallotted - 1) / takers-- + 1;
        round->shares[i].allowance += portion;
        job->unallotted -= portion;
        job->limits_changed = true;
    }
}

static const sunder_buffer *packed_grammar(const sunder_job *job)
{
    return job->remainder.count ? &job->remainder : &job->problem.grammar;
}

/* The planner may have dropped the grammar by now, so this takes the job's own copy. */
static sunder_grammar *unpack_grammar(const sunder_job *job)
{
    const sunder_buffer *packed = packed_grammar(job);
    return sunder_grammar_unpack(&(sunder_cursor){packed->items, packed->items + packed->count});
}

static sunder_split *split_grammar(const sunder_job *job, uint32_t count)
{
    if (count == 1)
        return NULL;
    sunder_grammar *grammar = unpack_grammar(job);
    sunder_split *split = job->remainder.count
                              ? sunder_grammar_split(grammar, count, SUNDER_BALANCE_COUNT)
                              : sunder_plan_split(grammar, &job->settings, count);
    sunder_grammar_free(grammar);
    return split;
}

static void drop_exhausted_shares(sunder_job *job)
{
    const sunder_round *round = &job->round;
    SUNDER_VECTOR(sunder_prefix) open = {0};
    for (uint32_t i = 0; i < round->count; i++) {
        const sunder_prefixes *prefixes = &round->split->shares[i];
        if (round->shares[i].report.state != SUNDER_SEARCH_EXHAUSTED)
            for (uint32_t p = 0; p < prefixes->count; p++)
                SUNDER_PUSH(&open, prefixes->items[p]);
    }
    sunder_grammar *grammar = unpack_grammar(job);
    sunder_grammar *remainder =
        sunder_grammar_restrict(grammar, &(sunder_prefixes){open.items, (uint32_t)open.count});
    job->remainder.count = 0;
    sunder_grammar_pack(&job->remainder, remainder);
    sunder_grammar_free(remainder);
    sunder_grammar_free(grammar);
    free(open.items);
}

/* Where each of `count` new shares starts. */
static sunder_position next_start(const sunder_job *job, uint32_t count)
{
    sunder_position from = sunder_job_position(job);
    /* Sampling counts the draws of one share, and a narrower share has had fewer of them. */
    if (job->settings.search.method == SUNDER_SQRT && count > job->width)
        from.place = from.place / count * job->width;
    return from;
}

bool sunder_job_divide(sunder_job *job, uint32_t count)
{
    SUNDER_ALLOW(sunder_job_seconds_left(job, sunder_now()), 0);
    const double cpu_before = sunder_cpu_time();
    const sunder_position from = next_start(job, count);
    if (count == 1) /* A lone search has no prefixes, and its position must suit the whole. */
        job->remainder.count = 0;
    else if (sunder_job_is_lopsided(job))
        drop_exhausted_shares(job);
    sunder_split *split = split_grammar(job, job->settings.shares ? job->settings.shares : count);
    if (sunder_is_overdue()) {
        sunder_split_free(split);
        sunder_job_end(job, SUNDER_TIMEOUT,
                       "dividing the grammar into shares would outlast --timeout");
        return false;
    }
    if (job->time_shared)
        job->seconds_before = sunder_job_seconds(job, sunder_now());
    job->earlier = sunder_job_usage(job);
    job->width = count;
    release_round(&job->round);
    job->round = (sunder_round){
        .from = from,
        .split = split,
        .shares = SUNDER_NEW(sunder_job_share, count),
        .count = count,
        .busy = count,
    };
    for (uint32_t i = 0; i < count; i++)
        job->round.shares[i].report.position = from;
    allot_programs(job);
    job->limits_changed = false;
    job->round.started_at = sunder_now();
    job->round.seconds_left = sunder_job_seconds_left(job, job->round.started_at);
    job->earlier.cpu_seconds += sunder_cpu_time() - cpu_before;
    return true;
}

/* The time into the round at which a time-shared job's clock next matters. */
static double next_alarm(const sunder_job *job)
{
    if (sunder_job_seconds(job, 0) >= SUNDER_TRIAL_SECONDS)
        return job->round.seconds_left;
    return SUNDER_MIN(job->round.seconds_left, SUNDER_TRIAL_SECONDS - job->seconds_before);
}

sunder_limits sunder_job_limits(const sunder_job *job, uint32_t share)
{
    return (sunder_limits){
        .programs = job->settings.max_programs ? job->round.shares[share].allowance : UINT64_MAX,
        .order = sunder_shortlist_bound(&job->solutions),
        .seconds = job->time_shared ? next_alarm(job) : HUGE_VAL,
        .deadline = job->round.seconds_left,
        .memory = job->memory,
    };
}

void sunder_job_pack_assignment(const sunder_job *job, uint32_t share, bool model_shelved,
                                sunder_buffer *out)
{
    const sunder_round *round = &job->round;
    sunder_share part = {.index = share, .count = round->count, .from = round->from};
    if (job->settings.shares) {
        part.index = job->settings.share;
        part.count = job->settings.shares;
    }
    if (round->split)
        part.prefixes = &round->split->shares[part.index];
    sunder_packed_problem problem = job->problem;
    problem.grammar = *packed_grammar(job);
    sunder_assignment_pack(out, &problem, &part, sunder_job_limits(job, share), model_shelved);
}

static void hear_find(sunder_job *job, sunder_message *message)
{
    sunder_merit merit;
    sunder_unpack_bytes(&message->payload, &merit, sizeof merit);
    const char *program = sunder_unpack_string(&message->payload);
    const sunder_cost bound = sunder_shortlist_bound(&job->solutions);
    sunder_shortlist_offer(merit.solution ? &job->solutions : &job->partial, merit, program,
                           message->sender);
    job->limits_changed |= sunder_shortlist_bound(&job->solutions) != bound;
}

/* A report covers its whole assignment, so the rank is credited with what is new in it. */
static void hear_report(sunder_job *job, sunder_report *report, sunder_message *message)
{
    const sunder_report before = *report;
    sunder_unpack_bytes(&message->payload, report, sizeof *report);
    job->round.evicted |= report->evicted;
    while (job->loads.count <= (size_t)message->sender)
        SUNDER_PUSH(&job->loads, (sunder_load){0});
    sunder_load *load = &job->loads.items[message->sender];
    load->programs += report->programs - before.programs;
    load->cpu_seconds += report->cpu_seconds - before.cpu_seconds;
}

static void retire_share(sunder_job *job, const sunder_job_share *share)
{
    job->round.busy--;
    if (!job->settings.max_programs)
        return;
    job->unallotted += share->allowance - share->report.programs;
    allot_programs(job);
}

bool sunder_job_hear(sunder_job *job, uint32_t share, sunder_message *message)
{
    sunder_report *report = &job->round.shares[share].report;
    if (message->kind == SUNDER_FOUND)
        hear_find(job, message);
    else if (message->kind == SUNDER_FAILED)
        sunder_job_end(job, SUNDER_ERROR, sunder_unpack_string(&message->payload));
    else
        hear_report(job, report, message);
    if (report->last)
        retire_share(job, &job->round.shares[share]);
    return report->last;
}

void sunder_job_lose_share(sunder_job *job, uint32_t share)
{
    job->round.lost = true;
    job->round.shares[share].report.last = true;
    retire_share(job, &job->round.shares[share]);
}

static bool any_share_is(const sunder_round *round, sunder_search_state state)
{
    for (uint32_t i = 0; i < round->count; i++)
        if (round->shares[i].report.state == state)
            return true;
    return false;
}

/* Whether no share can add to the solutions. */
static bool is_settled(const sunder_job *job)
{
    const sunder_cost bound = sunder_shortlist_bound(&job->solutions);
    for (uint32_t i = 0; i < job->round.count; i++) {
        const sunder_report *report = &job->round.shares[i].report;
        if (report->state == SUNDER_SEARCH_RUNNING && report->floor <= bound)
            return false;
    }
    return job->round.count > 0;
}

static void end_settled(sunder_job *job)
{
    if (job->solutions.entries.count)
        sunder_job_end(job, SUNDER_SOLVED, NULL);
    else if (any_share_is(&job->round, SUNDER_SEARCH_OUT_OF_MEMORY))
        sunder_job_end(job, SUNDER_LIMIT, "the search ran out of memory; see --memory");
    else if (any_share_is(&job->round, SUNDER_SEARCH_AT_MAX_COST))
        sunder_job_end(job, SUNDER_LIMIT, "the search reached --max-cost");
    else if (job->task->grammar_is_open)
        sunder_job_end(job, SUNDER_LIMIT,
                       "no program fits, but the grammar is open and only some of its constants "
                       "were tried; list those that it needs");
    else
        sunder_job_end(job, SUNDER_EXHAUSTED, NULL);
}

void sunder_job_review(sunder_job *job, double now)
{
    const sunder_settings *settings = &job->settings;
    if (is_settled(job))
        end_settled(job);
    else if (settings->max_programs && sunder_job_usage(job).programs >= settings->max_programs)
        sunder_job_end(job, SUNDER_LIMIT, "the search reached --max-programs");
    else if (sunder_job_seconds_left(job, now) <= 0)
        sunder_job_end(job, SUNDER_TIMEOUT, NULL);
}

bool sunder_job_has_widened(const sunder_job *job)
{
    const sunder_round *round = &job->round;
    if (round->count == 1 || round->split)
        return false;
    for (uint32_t i = 0; i < round->count; i++) {
        const sunder_report *report = &round->shares[i].report;
        if (!report->last && (report->position.added_count != round->from.added_count ||
                              report->position.boxed != round->from.boxed))
            return true;
    }
    return false;
}

/* The new searches must first catch up, which takes about as long as the old ones have run. */
bool sunder_job_is_lopsided(const sunder_job *job)
{
    const sunder_round *round = &job->round;
    if (!round->split || job->settings.search.method == SUNDER_SQRT ||
        !any_share_is(round, SUNDER_SEARCH_EXHAUSTED))
        return false;
    double ran_out = 0;
    double going = 0;
    for (uint32_t i = 0; i < round->count; i++) {
        const sunder_report *report = &round->shares[i].report;
        if (report->state == SUNDER_SEARCH_EXHAUSTED)
            ran_out = SUNDER_MAX(ran_out, report->cpu_seconds);
        else if (report->state == SUNDER_SEARCH_RUNNING)
            going = SUNDER_MAX(going, report->cpu_seconds);
    }
    return going >= SUNDER_MAX(2 * ran_out, LOPSIDED_SECONDS);
}

sunder_position sunder_job_position(const sunder_job *job)
{
    sunder_position common = job->round.from;
    bool first = true;
    for (uint32_t i = 0; i < job->round.count; i++) {
        const sunder_report *report = &job->round.shares[i].report;
        if (report->state == SUNDER_SEARCH_EXHAUSTED)
            continue; /* it has passed every position */
        common = first ? report->position : sunder_position_common(&common, &report->position);
        first = false;
    }
    return common;
}

double sunder_job_seconds(const sunder_job *job, double now)
{
    if (!job->time_shared)
        return job->seconds_before + (job->started_at > 0 ? now - job->started_at : 0);
    double longest = 0;
    for (uint32_t i = 0; i < job->round.count; i++)
        longest = SUNDER_MAX(longest, job->round.shares[i].report.seconds);
    return job->seconds_before + longest;
}

double sunder_job_seconds_left(const sunder_job *job, double now)
{
    const double timeout = job->settings.timeout;
    return timeout > 0 ? timeout - sunder_job_seconds(job, now) : HUGE_VAL;
}

sunder_usage sunder_job_usage(const sunder_job *job)
{
    sunder_usage usage = job->earlier;
    usage.ranks = SUNDER_MAX(usage.ranks, job->round.count);
    for (uint32_t i = 0; i < job->round.count; i++) {
        const sunder_report *report = &job->round.shares[i].report;
        usage.programs += report->programs;
        usage.cpu_seconds += report->cpu_seconds;
        usage.peak_memory = SUNDER_MAX(usage.peak_memory, report->peak_memory);
    }
    return usage;
}
