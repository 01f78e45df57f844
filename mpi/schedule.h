/* The policy: which jobs run, and on how many ranks.
 *
 * A job starts on one rank, so that an easy one pays for no split. Ranks that no waiting job needs
 * join the jobs that have turned out to be hard.
 *
 * Under time sharing a rank takes several jobs, and gives them turns. One that outlasts its trial
 * needs a seat, and is paused until one is free or held by a much older job. There are fewer seats
 * than the ranks can take jobs, so a new job never waits for a long one. */
#pragma once

#include "mpi/preparation.h"
#include "mpi/roster.h"

typedef TAILQ_HEAD(sunder_jobs, sunder_job) sunder_jobs;

typedef struct sunder_schedule {
    sunder_roster *roster;
    sunder_workshop *workshop;
    bool one_at_a_time;
    uint32_t free_seats; /* this and the next hold during an update */
    sunder_job *oldest_seated;
    sunder_jobs waiting; /* oldest first */
    sunder_jobs running; /* with those that are paused */
    size_t waiting_count;
    size_t running_count;
} sunder_schedule;

void sunder_schedule_init(sunder_schedule *schedule, sunder_roster *roster,
                          sunder_workshop *workshop, bool one_at_a_time);

void sunder_schedule_add(sunder_schedule *schedule, sunder_job *job);
/* For a running job that has ended and stopped. */
void sunder_schedule_remove(sunder_schedule *schedule, sunder_job *job);
/* Ends every job, which leaves none waiting. */
void sunder_schedule_interrupt(sunder_schedule *schedule);
/* Ends the jobs with this ticket. */
void sunder_schedule_cancel(sunder_schedule *schedule, const void *ticket);

/* Whether a job added now would not have to wait. */
bool sunder_schedule_has_room(const sunder_schedule *schedule);

/* Puts idle ranks to work. */
void sunder_schedule_update(sunder_schedule *schedule);
