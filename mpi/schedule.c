#include "mpi/schedule.h"

#include "base/clock.h"

/* How long a round runs before more ranks may join. */
#define HEAD_START 1.5e-3
#define SEATS_PER_RANK (SUNDER_MAX_ASSIGNMENTS - 4)

void sunder_schedule_init(sunder_schedule *schedule, sunder_roster *roster,
                          sunder_workshop *workshop, bool one_at_a_time)
{
    *schedule = (sunder_schedule){
        .roster = roster,
        .workshop = workshop,
        .one_at_a_time = one_at_a_time,
    };
    TAILQ_INIT(&schedule->waiting);
    TAILQ_INIT(&schedule->running);
}

void sunder_schedule_add(sunder_schedule *schedule, sunder_job *job)
{
    TAILQ_INSERT_TAIL(&schedule->waiting, job, link);
    schedule->waiting_count++;
}

void sunder_schedule_remove(sunder_schedule *schedule, sunder_job *job)
{
    TAILQ_REMOVE(&schedule->running, job, link);
    schedule->running_count--;
}

static sunder_job *admit(sunder_schedule *schedule, sunder_job *job)
{
    TAILQ_REMOVE(&schedule->waiting, job, link);
    schedule->waiting_count--;
    TAILQ_INSERT_TAIL(&schedule->running, job, link);
    schedule->running_count++;
    return job;
}

void sunder_schedule_interrupt(sunder_schedule *schedule)
{
    while (schedule->waiting_count)
        admit(schedule, TAILQ_FIRST(&schedule->waiting));
    sunder_job *job = NULL;
    TAILQ_FOREACH (job, &schedule->running, link)
        sunder_job_end(job, SUNDER_INTERRUPTED, NULL);
}

void sunder_schedule_cancel(sunder_schedule *schedule, const void *ticket)
{
    sunder_job *next = NULL;
    sunder_job *job = NULL;
    for (job = TAILQ_FIRST(&schedule->waiting); job; job = next) {
        next = TAILQ_NEXT(job, link);
        if (job->ticket == ticket)
            admit(schedule, job);
    }
    TAILQ_FOREACH (job, &schedule->running, link)
        if (job->ticket == ticket)
            sunder_job_end(job, SUNDER_INTERRUPTED, NULL);
}

/* Idle, and not promised to the next round of a job. */
static uint32_t spare_ranks(const sunder_schedule *schedule)
{
    uint32_t spare = schedule->roster->idle;
    const sunder_job *job = NULL;
    TAILQ_FOREACH (job, &schedule->running, link)
        if (job->claim > job->round.busy && !job->ended)
            spare -= SUNDER_MIN(spare, job->claim - job->round.busy);
    return spare;
}

static size_t vacancies(const sunder_schedule *schedule)
{
    if (schedule->one_at_a_time)
        return schedule->running_count == 0;
    return schedule->roster->capacity > 1 ? schedule->roster->vacancies : spare_ranks(schedule);
}

bool sunder_schedule_has_room(const sunder_schedule *schedule)
{
    return vacancies(schedule) > schedule->waiting_count;
}

static void start_waiting(sunder_schedule *schedule)
{
    for (size_t room = vacancies(schedule); room && schedule->waiting_count; room--) {
        sunder_job *job = admit(schedule, TAILQ_FIRST(&schedule->waiting));
        sunder_job_prepare(job, schedule->workshop, sunder_world_memory(schedule->roster->world));
        if (!job->ended)
            sunder_roster_start(schedule->roster, job, 1);
    }
}

/* Stops the job's round, for the next to have `extra` more ranks. */
static void regroup(sunder_schedule *schedule, sunder_job *job, uint32_t extra)
{
    job->claim = SUNDER_MAX(job->round.busy + extra, 1);
    sunder_roster_stop(schedule->roster, job);
}

/* A new round rebuilds what its searches had stored, and repeats what the faster shares had done
 * beyond the slowest. That does not pay near the timeout, or when the shares are about to end. */
static bool could_use_more_ranks(const sunder_job *job, double now)
{
    const sunder_round *round = &job->round;
    const double timeout = job->settings.timeout;
    return !job->ended && !job->settings.shares && !round->stopping &&
           (round->busy == round->count || sunder_job_is_lopsided(job)) &&
           now - round->started_at >= HEAD_START &&
           (timeout <= 0 || sunder_job_seconds(job, now) < timeout * 2 / 3);
}

/* The job with the fewest ranks gets its part of the spare ones, if it grows by half or more. */
static void share_out_spare(sunder_schedule *schedule)
{
    const double now = sunder_now();
    sunder_job *neediest = NULL;
    uint32_t takers = 0;
    sunder_job *job = NULL;
    TAILQ_FOREACH (job, &schedule->running, link) {
        if (!could_use_more_ranks(job, now))
            continue;
        takers++;
        if (!neediest || job->round.busy < neediest->round.busy)
            neediest = job;
    }
    if (!neediest)
        return;
    const uint32_t extra = (spare_ranks(schedule) + takers - 1) / takers;
    if (extra && 2 * extra >= neediest->round.busy)
        regroup(schedule, neediest, extra);
}

static bool lacks_a_seat(const sunder_job *job, double now)
{
    return job->time_shared && !job->seated && sunder_job_seconds(job, now) >= SUNDER_TRIAL_SECONDS;
}

static void survey_seats(sunder_schedule *schedule, double now)
{
    uint32_t seats = SEATS_PER_RANK * schedule->roster->present;
    schedule->oldest_seated = NULL;
    sunder_job *job = NULL;
    TAILQ_FOREACH (job, &schedule->running, link) {
        if (!job->seated)
            continue;
        seats -= SUNDER_MIN(seats, SUNDER_MAX(job->claim, job->round.busy));
        if (!job->ended &&
            (!schedule->oldest_seated ||
             sunder_job_seconds(job, now) > sunder_job_seconds(schedule->oldest_seated, now)))
            schedule->oldest_seated = job;
    }
    schedule->free_seats = seats;
}

/* It goes on later, from one rank again. */
static void pause_job(sunder_schedule *schedule, sunder_job *job, double until)
{
    job->claim = 1;
    job->seated = false;
    job->rests_until = until;
    sunder_roster_stop(schedule->roster, job);
}

/* Only a job of twice the age gives way, so turns grow and little time goes on catching up. */
static bool take_a_seat(sunder_schedule *schedule, sunder_job *job, double now)
{
    sunder_job *oldest = schedule->oldest_seated;
    if (!schedule->free_seats && oldest && oldest->seated &&
        sunder_job_seconds(oldest, now) > 2 * sunder_job_seconds(job, now)) {
        pause_job(schedule, oldest, now);
        schedule->free_seats++;
    }
    if (!schedule->free_seats)
        return false;
    schedule->free_seats--;
    job->seated = job->limits_changed = true;
    return true;
}

static void start_next_round(sunder_schedule *schedule, sunder_job *job, double now)
{
    sunder_roster *roster = schedule->roster;
    if (!roster->open || (now < job->rests_until && !roster->idle))
        return;
    if (lacks_a_seat(job, now) && !take_a_seat(schedule, job, now))
        return;
    sunder_roster_start(roster, job, SUNDER_MIN(job->claim, roster->open));
    job->claim = 0;
}

static void keep_going(sunder_schedule *schedule, sunder_job *job, double now)
{
    const sunder_round *round = &job->round;
    if (round->stopping) {
        if (!round->busy)
            start_next_round(schedule, job, now);
    } else if (round->evicted) {
        /* Two searches that cannot share a rank would each evict the other before it had caught
         * up. A rest as long as the job's age makes their turns grow. */
        pause_job(schedule, job, now + sunder_job_seconds(job, now));
    } else if (round->lost || sunder_job_has_widened(job)) {
        regroup(schedule, job, 0);
    } else if (lacks_a_seat(job, now) && !take_a_seat(schedule, job, now)) {
        pause_job(schedule, job, now);
    }
}

void sunder_schedule_update(sunder_schedule *schedule)
{
    const double now = sunder_now();
    survey_seats(schedule, now);
    sunder_job *job = NULL;
    TAILQ_FOREACH (job, &schedule->running, link)
        if (!job->ended)
            keep_going(schedule, job, now);
    start_waiting(schedule);
    if (schedule->one_at_a_time || !schedule->waiting_count)
        share_out_spare(schedule);
}
