#include "mpi/coordinator.h"

#include <stdlib.h>

#include "base/clock.h"
#include "mpi/checkpoint.h"
#include "mpi/schedule.h"
#include "mpi/verdict.h"
#include "mpi/worker.h"

#define PROGRESS_INTERVAL 0.2

struct sunder_coordinator {
    sunder_coordinator_setup setup;
    sunder_roster roster;
    sunder_schedule schedule;
    sunder_workshop own_workshop; /* empty if one was lent */
    sunder_worker *worker;        /* rank 0's own */
    double idle_since;
    sunder_arena arena; /* for one result at a time */
};

sunder_coordinator *sunder_coordinator_new(sunder_world *world,
                                           const sunder_coordinator_setup *setup)
{
    sunder_coordinator *coordinator = SUNDER_NEW(sunder_coordinator, 1);
    coordinator->setup = *setup;
    sunder_roster_init(&coordinator->roster, world,
                       setup->time_sharing ? SUNDER_MAX_ASSIGNMENTS : 1);
    coordinator->roster.warn = setup->warn;
    if (setup->stall_seconds > 0)
        coordinator->roster.stall_seconds = setup->stall_seconds;
    sunder_workshop *workshop = setup->workshop;
    if (!workshop) {
        workshop = &coordinator->own_workshop;
        workshop->planner = sunder_planner_new();
    }
    sunder_schedule_init(&coordinator->schedule, &coordinator->roster, workshop,
                         setup->one_at_a_time);
    coordinator->worker = sunder_worker_new(world, &workshop->shelf);
    return coordinator;
}

void sunder_coordinator_free(sunder_coordinator *coordinator)
{
    sunder_roster_release(&coordinator->roster);
    sunder_worker_free(coordinator->worker);
    sunder_workshop_release(&coordinator->own_workshop);
    sunder_arena_release(&coordinator->arena);
    free(coordinator);
}

static sunder_job *new_job(const sunder_coordinator *coordinator, sunder_task *task,
                           const sunder_settings *settings, void *ticket)
{
    sunder_job *job = sunder_job_new(task, settings, ticket);
    job->time_shared = coordinator->setup.time_sharing;
    return job;
}

void sunder_coordinator_expect_task(sunder_coordinator *coordinator)
{
    sunder_worker_expect_task(coordinator->worker);
}

void sunder_coordinator_submit(sunder_coordinator *coordinator, sunder_task *task,
                               const sunder_settings *settings, void *ticket)
{
    sunder_schedule_add(&coordinator->schedule, new_job(coordinator, task, settings, ticket));
}

bool sunder_coordinator_resume(sunder_coordinator *coordinator, sunder_task *task,
                               const sunder_settings *settings, const char *checkpoint,
                               void *ticket, sunder_error *error)
{
    sunder_job *job = new_job(coordinator, task, settings, ticket);
    const size_t memory = sunder_world_memory(coordinator->roster.world);
    if (sunder_job_plan(job, coordinator->schedule.workshop, memory, error) &&
        sunder_checkpoint_read(job, checkpoint, error)) {
        sunder_schedule_add(&coordinator->schedule, job);
        return true;
    }
    job->task = NULL;
    sunder_job_free(job);
    return false;
}

void sunder_coordinator_cancel(sunder_coordinator *coordinator, void *ticket)
{
    sunder_schedule_cancel(&coordinator->schedule, ticket);
}

bool sunder_coordinator_has_room(const sunder_coordinator *coordinator)
{
    return sunder_schedule_has_room(&coordinator->schedule);
}

size_t sunder_coordinator_unfinished(const sunder_coordinator *coordinator)
{
    return coordinator->schedule.waiting_count + coordinator->schedule.running_count;
}

void sunder_coordinator_interrupt(sunder_coordinator *coordinator)
{
    sunder_schedule_interrupt(&coordinator->schedule);
}

static void show_progress(sunder_coordinator *coordinator, sunder_job *job, double now)
{
    if (!coordinator->setup.progress || !job->round.busy ||
        now - job->progress_at < PROGRESS_INTERVAL)
        return;
    job->progress_at = now;
    const sunder_result result = sunder_verdict_so_far(job, &coordinator->arena);
    coordinator->setup.progress(job->ticket, job->task, &result);
    sunder_arena_reset(&coordinator->arena);
}

static void finish(sunder_coordinator *coordinator, sunder_job *job)
{
    sunder_schedule_remove(&coordinator->schedule, job);
    const sunder_result result = sunder_verdict_final(job, &coordinator->arena);
    coordinator->setup.finished(job->ticket, job->task, &result);
    sunder_arena_reset(&coordinator->arena);
    sunder_job_free(job);
}

static void attend(sunder_coordinator *coordinator, sunder_job *job, double now)
{
    sunder_job_review(job, now);
    if (!job->ended) {
        sunder_roster_relimit(&coordinator->roster, job);
        show_progress(coordinator, job, now);
    } else if (job->round.busy) {
        sunder_roster_stop(&coordinator->roster, job);
    } else {
        finish(coordinator, job);
    }
}

static bool awaits_a_stop(const sunder_coordinator *coordinator)
{
    const sunder_job *job = NULL;
    TAILQ_FOREACH (job, &coordinator->schedule.running, link)
        if (job->round.stopping)
            return true;
    return false;
}

void sunder_coordinator_step(sunder_coordinator *coordinator)
{
    const uint64_t changes = coordinator->roster.changes;
    const size_t unfinished = sunder_coordinator_unfinished(coordinator);
    sunder_schedule_update(&coordinator->schedule);
    const bool searched = sunder_worker_step(coordinator->worker);
    sunder_roster_listen(&coordinator->roster);

    const double now = sunder_now();
    sunder_job *next = NULL;
    for (sunder_job *job = TAILQ_FIRST(&coordinator->schedule.running); job; job = next) {
        next = TAILQ_NEXT(job, link);
        attend(coordinator, job, now);
    }

    /* Freeing rank 0's last search should delay no stop, and be over before a new task is read. */
    const bool stopping = !coordinator->setup.time_sharing && awaits_a_stop(coordinator);
    if (!stopping)
        sunder_worker_tidy(coordinator->worker);

    const bool changed = coordinator->roster.changes != changes ||
                         sunder_coordinator_unfinished(coordinator) != unfinished;
    if (stopping || searched || changed)
        coordinator->idle_since = now;
    if (!searched && !changed)
        sunder_nap(coordinator->idle_since);
}
