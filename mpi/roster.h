/* What each rank is doing, as the coordinator sees it. All of its messages pass through here. */
#pragma once

#include "mpi/job.h"

typedef struct sunder_duty {
    sunder_job *job;
    uint32_t share;
    uint64_t assignment;
} sunder_duty;

typedef struct sunder_member {
    sunder_duty duties[SUNDER_MAX_ASSIGNMENTS];
    uint32_t load;             /* how many of those it has */
    const sunder_model *model; /* the last one that it was sent, and so has on its shelf */
    double heard_at;
    bool silent; /* it has lost its duties, and gets none until it speaks again */
} sunder_member;

typedef struct sunder_roster {
    sunder_world *world;
    sunder_member *members; /* by rank */
    int size;
    uint32_t capacity; /* duties a rank may have at once */

    /* These may be set after sunder_roster_init. */
    double stall_seconds;
    void (*warn)(const char *message); /* or NULL */

    /* Of the ranks that are not silent. */
    uint32_t present;
    uint32_t idle;
    uint32_t open;      /* that can take another duty */
    uint32_t vacancies; /* duties that they can take */

    uint64_t assignments; /* made so far */
    uint64_t changes;     /* rises when a duty begins or ends */
    double listened_at;
} sunder_roster;

void sunder_roster_init(sunder_roster *roster, sunder_world *world, uint32_t capacity);
/* Dismisses the workers, which must be idle. Marks the world as broken if one does not answer. */
void sunder_roster_release(sunder_roster *roster);

/* Starts a round of the job on the `count` open ranks with the fewest duties, lowest first. */
void sunder_roster_start(sunder_roster *roster, sunder_job *job, uint32_t count);
/* Asks the job's ranks to stop, unless they have been asked. A duty ends with the answer. */
void sunder_roster_stop(sunder_roster *roster, sunder_job *job);
/* Tells the job's ranks of their limits, if those have changed. */
void sunder_roster_relimit(sunder_roster *roster, sunder_job *job);

/* Hands the messages that have come to their jobs, and relieves ranks that have fallen silent. */
void sunder_roster_listen(sunder_roster *roster);
