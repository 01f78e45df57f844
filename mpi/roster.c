#include "mpi/roster.h"

#include <assert.h>
#include <stdlib.h>

/* So that a flood of solutions cannot keep the coordinator from its clocks. */
#define MESSAGES_AT_ONCE 4096

void sunder_roster_init(sunder_roster *roster, sunder_world *world)
{
    const int size = sunder_world_size(world);
    *roster = (sunder_roster){
        .world = world,
        .duties = SUNDER_NEW(sunder_duty, (size_t)size),
        .size = size,
        .idle = (uint32_t)size,
    };
}

static void tell_worker(sunder_roster *roster, int rank, sunder_buffer message)
{
    sunder_world_send(roster->world, rank, SUNDER_TO_WORKER, message);
}

void sunder_roster_release(sunder_roster *roster)
{
    assert(roster->idle == (uint32_t)roster->size);
    for (int rank = 1; rank < roster->size; rank++)
        tell_worker(roster, rank, sunder_message_begin(SUNDER_DISMISS, 0));
    free(roster->duties);
}

void sunder_roster_start(sunder_roster *roster, sunder_job *job, uint32_t count)
{
    assert(count <= roster->idle);
    sunder_job_divide(job, count);
    roster->idle -= count;
    for (int rank = 0, share = 0; (uint32_t)share < count; rank++) {
        sunder_duty *duty = &roster->duties[rank];
        if (duty->job)
            continue;
        *duty = (sunder_duty){job, (uint32_t)share++, ++roster->assignments};
        sunder_buffer message = sunder_message_begin(SUNDER_ASSIGN, duty->assignment);
        sunder_job_pack_assignment(job, duty->share, &message);
        tell_worker(roster, rank, message);
    }
}

void sunder_roster_stop(sunder_roster *roster, sunder_job *job)
{
    if (job->round.stopping)
        return;
    job->round.stopping = true;
    for (int rank = 0; rank < roster->size; rank++) {
        const sunder_duty *duty = &roster->duties[rank];
        if (duty->job == job)
            tell_worker(roster, rank, sunder_message_begin(SUNDER_STOP, duty->assignment));
    }
}

void sunder_roster_relimit(sunder_roster *roster, sunder_job *job)
{
    if (!job->limits_changed || job->round.stopping)
        return;
    job->limits_changed = false;
    for (int rank = 0; rank < roster->size; rank++) {
        const sunder_duty *duty = &roster->duties[rank];
        if (duty->job != job)
            continue;
        const sunder_limits limits = sunder_job_limits(job, duty->share);
        sunder_buffer message = sunder_message_begin(SUNDER_RELIMIT, duty->assignment);
        sunder_buffer_add(&message, &limits, sizeof limits);
        tell_worker(roster, rank, message);
    }
}

void sunder_roster_listen(sunder_roster *roster)
{
    sunder_message message;
    for (int heard = 0; heard < MESSAGES_AT_ONCE; heard++) {
        if (!sunder_message_receive(roster->world, SUNDER_TO_COORDINATOR, &message))
            return;
        sunder_duty *duty = &roster->duties[message.sender];
        if (message.assignment == duty->assignment &&
            sunder_job_hear(duty->job, duty->share, &message)) {
            *duty = (sunder_duty){0};
            roster->idle++;
        }
    }
}
