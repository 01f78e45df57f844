/* A worker's side of one assignment: the search, and what the coordinator is told of it. */
#pragma once

#include "mpi/assignment.h"
#include "mpi/shortlist.h"

/* Zero all but `world` for one that is free. */
typedef struct sunder_stint {
    sunder_world *world;
    uint64_t number; /* of the assignment; 0 once that has ended */
    sunder_assignment assignment;
    sunder_search *search;      /* from its first step until it is tidied */
    sunder_shortlist solutions; /* what misses its own best cannot be among the task's */
    sunder_report report;
    double reported_at;
    sunder_buffer text; /* of the latest find */
} sunder_stint;

/* Up to when the process's time has been charged to some stint. */
typedef struct sunder_meter {
    double wall;
    double cpu;
} sunder_meter;

sunder_meter sunder_meter_now(void);

/* For a tidy stint and a SUNDER_ASSIGN. */
void sunder_stint_begin(sunder_stint *stint, sunder_message *message, sunder_shelf *shelf);
/* False once it has ended, and while it waits for leave to generate more programs. */
bool sunder_stint_can_step(const sunder_stint *stint);
/* Searches for a moment, and pays for the time since the meter was last read. */
void sunder_stint_step(sunder_stint *stint, sunder_meter *meter);
/* Reports if it has not for a while, so that the rank is known to be alive. */
void sunder_stint_keep_in_touch(sunder_stint *stint, double now);
void sunder_stint_end(sunder_stint *stint);

/* Frees the search, if the assignment has ended. Returns whether it did. */
bool sunder_stint_tidy(sunder_stint *stint);
void sunder_stint_release(sunder_stint *stint);
