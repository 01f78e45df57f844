/* All that the coordinator and the workers say to each other.
 *
 * An assignment is one share given to one rank. It lasts from SUNDER_ASSIGN until the report that
 * is marked as the last. Every message carries the number of its assignment, and one that comes
 * after that assignment has ended is dropped. */
#pragma once

#include "mpi/world.h"
#include "search/search.h"

/* That one rank may have at once. */
#define SUNDER_MAX_ASSIGNMENTS 12

typedef enum sunder_message_kind {
    SUNDER_ASSIGN,   /* to a worker: see assignment.h */
    SUNDER_RELIMIT,  /* to a worker: sunder_limits */
    SUNDER_STOP,     /* to a worker: empty; answered by the last report */
    SUNDER_DISMISS,  /* to a worker: empty; belongs to no assignment */
    SUNDER_FOUND,    /* to the coordinator: sunder_merit, then the program as a string */
    SUNDER_FAILED,   /* to the coordinator: a string, why the search could not start */
    SUNDER_REPORT,   /* to the coordinator: sunder_report */
    SUNDER_FAREWELL, /* to the coordinator: empty; answers SUNDER_DISMISS */
} sunder_message_kind;

typedef struct sunder_limits {
    uint64_t programs; /* that the assignment may generate in all; there it waits for more */
    sunder_cost order; /* it ends when its floor is above this */
    double seconds;    /* it reports when it has run this long */
    double deadline;   /* when it has run this long, the task has timed out */
    size_t memory;     /* for the whole process */
} sunder_limits;

/* Figures are for the whole assignment so far. */
typedef struct sunder_report {
    bool last;
    bool evicted; /* it ends unfinished, because another assignment needs the memory */
    sunder_search_state state;
    uint64_t programs;
    sunder_cost floor;
    sunder_position position;
    double seconds; /* without the turns of other assignments */
    double cpu_seconds;
    size_t peak_memory;
} sunder_report;

typedef struct sunder_message {
    sunder_message_kind kind;
    uint64_t assignment; /* from 1 */
    int sender;
    sunder_cursor payload; /* valid until the next message for the same mailbox */
} sunder_message;

/* The start of a message, to which the caller adds the payload for sunder_world_send. */
sunder_buffer sunder_message_begin(sunder_message_kind kind, uint64_t assignment);

/* Returns false if nothing has come. */
bool sunder_message_receive(sunder_world *world, sunder_mailbox mailbox, sunder_message *message);
