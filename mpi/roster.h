/* What each rank is doing, as the coordinator sees it. All of its messages pass through here. */
#pragma once

#include "mpi/job.h"

typedef struct sunder_duty {
    sunder_job *job; /* NULL while the rank is idle */
    uint32_t share;
    uint64_t assignment;
} sunder_duty;

typedef struct sunder_roster {
    sunder_world *world;
    sunder_duty *duties; /* by rank */
    int size;
    uint32_t idle;
    uint64_t assignments; /* made so far */
} sunder_roster;

void sunder_roster_init(sunder_roster *roster, sunder_world *world);
/* Dismisses the workers, which must be idle. */
void sunder_roster_release(sunder_roster *roster);

/* Starts a round of the job on the lowest `count` idle ranks. */
void sunder_roster_start(sunder_roster *roster, sunder_job *job, uint32_t count);
/* Asks the job's ranks to stop, unless they have been asked. Each is idle once it has answered. */
void sunder_roster_stop(sunder_roster *roster, sunder_job *job);
/* Tells the job's ranks of their limits, if those have changed. */
void sunder_roster_relimit(sunder_roster *roster, sunder_job *job);

/* Hands the messages that have come to their jobs. */
void sunder_roster_listen(sunder_roster *roster);
