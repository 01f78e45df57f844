/* What is known of one task while it is searched. A job sends nothing and knows no ranks.
 *
 * It goes in rounds. Each divides what is left of the grammar into shares, and lasts until the
 * last of them has stopped. Between rounds, all of its progress is one position. */
#pragma once

#include <sys/queue.h>

#include "mpi/assignment.h"
#include "mpi/shortlist.h"
#include "search/plan.h"
#include "task/result.h"

/* Under time sharing, how long a job may run before it needs a seat; see schedule.h. */
#define SUNDER_TRIAL_SECONDS 10e-3

typedef struct sunder_job_share {
    uint64_t allowance;   /* its part of --max-programs */
    sunder_report report; /* the latest */
} sunder_job_share;

typedef struct sunder_usage {
    uint64_t programs;
    double cpu_seconds;
    size_t peak_memory;
    uint32_t ranks;
} sunder_usage;

typedef struct sunder_round {
    sunder_position from;
    sunder_split *split; /* NULL where the search divides the grammar itself */
    sunder_job_share *shares;
    uint32_t count;
    uint32_t busy; /* shares whose last report is still to come */
    bool stopping; /* they have been told to stop */
    bool lost;     /* a share went with its rank, so only another round can finish the job */
    bool evicted;  /* likewise, but the rank needed the memory */
    double started_at;
    double seconds_left; /* of the job, by then */
} sunder_round;

typedef struct sunder_job {
    sunder_task *task;
    sunder_settings settings; /* as asked for; those of the problem are what a search is given */
    void *ticket;
    const char *dsl;
    const sunder_dsl *language; /* the planner's; NULL if the task has its own grammar */
    sunder_packed_problem problem;
    sunder_buffer remainder; /* if not empty: the grammar without the shares that have run out */
    size_t memory;           /* of each process */
    bool time_shared;        /* its clock runs only during its turns; set before it is planned */

    sunder_round round;
    uint32_t width;       /* shares in the round that reached its position */
    sunder_usage earlier; /* by set-up and by the rounds before this one */
    uint64_t unallotted;  /* of --max-programs */
    bool limits_changed;  /* since the shares were last told */
    sunder_shortlist solutions;
    sunder_shortlist partial;         /* drafts too */
    char *proposed;                   /* the best whole proposal, if it fits */
    SUNDER_VECTOR(sunder_load) loads; /* by rank */

    bool ended;
    sunder_status status;  /* why it ended; a solution that comes while it stops still counts */
    sunder_error cause;    /* empty if the status says it all */
    double started_at;     /* 0 while it is queued */
    double seconds_before; /* on its clock at `started_at`; if time-shared, at the round's start */
    double ended_at;
    double progress_at; /* when its progress was last shown */

    /* The schedule's. */
    uint32_t claim; /* ranks promised to the next round */
    bool seated;
    double rests_until;
    TAILQ_ENTRY(sunder_job) link;
} sunder_job;

/* Takes over the task. */
sunder_job *sunder_job_new(sunder_task *task, const sunder_settings *settings, void *ticket);
void sunder_job_free(sunder_job *job);

/* See preparation.h. */
static inline bool sunder_job_is_planned(const sunder_job *job)
{
    return job->problem.grammar.count > 0;
}

/* Starts a round. The one before must have stopped. Returns false, and ends the job, if there
 * is no time to. */
bool sunder_job_divide(sunder_job *job, uint32_t count);
void sunder_job_pack_assignment(const sunder_job *job, uint32_t share, bool model_shelved,
                                sunder_buffer *out);
sunder_limits sunder_job_limits(const sunder_job *job, uint32_t share);

/* Takes in a worker's message. Returns true if it was the last about that share. */
bool sunder_job_hear(sunder_job *job, uint32_t share, sunder_message *message);
/* Takes the share's latest report for its last. */
void sunder_job_lose_share(sunder_job *job, uint32_t share);

/* Ends the job if it has its answer or has met a limit. */
void sunder_job_review(sunder_job *job, double now);
/* The first reason stands, except that an error overrides any other. `cause` may be NULL. */
void sunder_job_end(sunder_job *job, sunder_status status, const char *cause);

/* Whether a share has had to add an example or box its lanes. It then no longer agrees with the
 * others on what the shares are, and searches the whole grammar until the next round. */
bool sunder_job_has_widened(const sunder_job *job);

/* Whether some shares have run out of programs, and the others have outlasted them by so much that
 * it pays to divide what is left. */
bool sunder_job_is_lopsided(const sunder_job *job);

/* All before it has been searched, going by the latest reports. */
sunder_position sunder_job_position(const sunder_job *job);
sunder_usage sunder_job_usage(const sunder_job *job);
/* What its clock shows. */
double sunder_job_seconds(const sunder_job *job, double now);
/* Infinite without a timeout. */
double sunder_job_seconds_left(const sunder_job *job, double now);
