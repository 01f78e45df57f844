#include "mpi/roster.h"

#include <assert.h>
#include <stdlib.h>

#include "base/clock.h"

/* So that a flood of solutions cannot keep the coordinator from its clocks. */
#define MESSAGES_AT_ONCE 4096
#define DEFAULT_STALL_SECONDS 10
/* For when there is no time to lose: mpirun kills a second after it has asked the ranks to end. */
#define SHORT_PATIENCE 0.5

static void recount(sunder_roster *roster)
{
    roster->present = roster->idle = roster->open = roster->vacancies = 0;
    for (int rank = 0; rank < roster->size; rank++) {
        const sunder_member *member = &roster->members[rank];
        if (member->silent)
            continue;
        roster->present++;
        roster->idle += member->load == 0;
        roster->open += member->load < roster->capacity;
        roster->vacancies += roster->capacity - member->load;
    }
}

void sunder_roster_init(sunder_roster *roster, sunder_world *world, uint32_t capacity)
{
    const int size = sunder_world_size(world);
    *roster = (sunder_roster){
        .world = world,
        .members = SUNDER_NEW(sunder_member, (size_t)size),
        .size = size,
        .capacity = capacity,
        .stall_seconds = DEFAULT_STALL_SECONDS,
    };
    recount(roster);
}

static void tell_worker(sunder_roster *roster, int rank, sunder_buffer message)
{
    sunder_world_send(roster->world, rank, SUNDER_TO_WORKER, message);
}

static void warn_of(const sunder_roster *roster, int rank, const char *news)
{
    sunder_error warning;
    sunder_fail(&warning, "rank %d %s", rank, news);
    if (roster->warn)
        roster->warn(warning.message);
}

void sunder_roster_release(sunder_roster *roster)
{
    assert(roster->idle == roster->present);
    for (int rank = 1; rank < roster->size; rank++)
        tell_worker(roster, rank, sunder_message_begin(SUNDER_DISMISS, 0));

    const double since = sunder_now();
    const bool all_present = roster->present == (uint32_t)roster->size;
    const double patience = all_present ? roster->stall_seconds : SHORT_PATIENCE;
    int awaited = roster->size - 1;
    for (bool late = false; awaited && !late;) {
        sunder_nap(since);
        late = sunder_now() - since >= patience;
        sunder_message message;
        while (sunder_message_receive(roster->world, SUNDER_TO_COORDINATOR, &message))
            awaited -= message.kind == SUNDER_FAREWELL;
    }
    if (awaited && roster->warn)
        roster->warn("the work is over, but not every rank answers; aborting the MPI job");
    if (awaited)
        sunder_world_give_up(roster->world);
    free(roster->members);
}

/* A rank has at most one share of a job. */
static const sunder_duty *duty_to(const sunder_member *member, const sunder_job *job)
{
    for (uint32_t i = 0; i < member->load; i++)
        if (member->duties[i].job == job)
            return &member->duties[i];
    return NULL;
}

static void assign(sunder_roster *roster, int rank, sunder_job *job, uint32_t share)
{
    sunder_member *member = &roster->members[rank];
    if (member->load == 0)
        member->heard_at = sunder_now();
    member->duties[member->load++] = (sunder_duty){job, share, ++roster->assignments};
    roster->changes++;
    sunder_buffer message = sunder_message_begin(SUNDER_ASSIGN, roster->assignments);
    const sunder_model *model = job->problem.guidance.model;
    /* Rank 0's worker shares the shelf on which its jobs found their models. */
    sunder_job_pack_assignment(job, share, rank == 0 || model == member->model, &message);
    if (model)
        member->model = model;
    tell_worker(roster, rank, message);
}

void sunder_roster_start(sunder_roster *roster, sunder_job *job, uint32_t count)
{
    assert(count <= roster->open);
    if (!sunder_job_divide(job, count))
        return;
    for (uint32_t load = 0, share = 0; share < count; load++) {
        for (int rank = 0; rank < roster->size && share < count; rank++) {
            const sunder_member *member = &roster->members[rank];
            if (!member->silent && member->load == load && !duty_to(member, job))
                assign(roster, rank, job, share++);
        }
    }
    recount(roster);
}

void sunder_roster_stop(sunder_roster *roster, sunder_job *job)
{
    if (job->round.stopping)
        return;
    job->round.stopping = true;
    for (int rank = 0; rank < roster->size; rank++) {
        const sunder_duty *duty = duty_to(&roster->members[rank], job);
        if (duty)
            tell_worker(roster, rank, sunder_message_begin(SUNDER_STOP, duty->assignment));
    }
}

void sunder_roster_relimit(sunder_roster *roster, sunder_job *job)
{
    if (!job->limits_changed || job->round.stopping)
        return;
    job->limits_changed = false;
    for (int rank = 0; rank < roster->size; rank++) {
        const sunder_duty *duty = duty_to(&roster->members[rank], job);
        if (!duty)
            continue;
        const sunder_limits limits = sunder_job_limits(job, duty->share);
        sunder_buffer message = sunder_message_begin(SUNDER_RELIMIT, duty->assignment);
        sunder_buffer_add(&message, &limits, sizeof limits);
        tell_worker(roster, rank, message);
    }
}

static void hear(sunder_roster *roster, sunder_message *message, double now)
{
    sunder_member *member = &roster->members[message->sender];
    member->heard_at = now;
    if (member->silent)
        warn_of(roster, message->sender, "answers again, and will get work");
    member->silent = false;
    for (uint32_t i = 0; i < member->load; i++) {
        sunder_duty *duty = &member->duties[i];
        if (duty->assignment == message->assignment &&
            sunder_job_hear(duty->job, duty->share, message)) {
            *duty = member->duties[--member->load];
            roster->changes++;
        }
    }
}

static bool has_stalled(const sunder_roster *roster, const sunder_member *member, double now)
{
    for (uint32_t i = 0; i < member->load; i++) {
        const sunder_job *job = member->duties[i].job;
        if (job->ended && job->status == SUNDER_INTERRUPTED &&
            now - SUNDER_MAX(job->ended_at, member->heard_at) >= SHORT_PATIENCE)
            return true;
    }
    return member->load && now - member->heard_at >= roster->stall_seconds;
}

/* Should the rank wake, it stops what it was doing, and its answer brings it back. */
static void relieve(sunder_roster *roster, int rank)
{
    sunder_member *member = &roster->members[rank];
    warn_of(roster, rank, "does not answer; going on without it");
    member->silent = true;
    while (member->load) {
        const sunder_duty *duty = &member->duties[--member->load];
        tell_worker(roster, rank, sunder_message_begin(SUNDER_STOP, duty->assignment));
        sunder_job_lose_share(duty->job, duty->share);
        roster->changes++;
    }
}

void sunder_roster_listen(sunder_roster *roster)
{
    const double now = sunder_now();
    sunder_message message;
    for (int heard = 0; heard < MESSAGES_AT_ONCE &&
                        sunder_message_receive(roster->world, SUNDER_TO_COORDINATOR, &message);
         heard++)
        hear(roster, &message, now);

    /* Time in which rank 0 did not listen, as when the whole job is suspended, is no silence. */
    const double absence = now - roster->listened_at;
    roster->listened_at = now;
    for (int rank = 1; rank < roster->size; rank++) {
        sunder_member *member = &roster->members[rank];
        if (absence >= SUNDER_MIN(roster->stall_seconds, SHORT_PATIENCE) / 2)
            member->heard_at = SUNDER_MIN(member->heard_at + absence, now);
        if (has_stalled(roster, member, now))
            relieve(roster, rank);
    }
    recount(roster);
}
