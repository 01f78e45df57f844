/* enumerate --curve: the cumulative probability of a search, by programs and by time. */
#pragma once

#include "search/coverage.h"
#include "search/search.h"

typedef struct sunder_curve {
    const sunder_grammar *grammar;
    bool repeats; /* the search may give a program twice */
    bool json;
    double start; /* moved on by the time that the curve itself takes */
    SUNDER_VECTOR(struct sunder_sighting) sightings; /* of the current step */
    sunder_coverage coverage;                        /* if it repeats */
    long double sum;                                 /* if not */
    uint32_t point;                                  /* the number of the next */
    uint64_t printed;                                /* the programs of the last; none is 0 */
} sunder_curve;

/* Becomes the listener of `problem`, and starts its clock. */
void sunder_curve_init(sunder_curve *curve, sunder_problem *problem, bool json);
void sunder_curve_release(sunder_curve *curve);

/* The count of programs at the next point, where a step must end. */
uint64_t sunder_curve_next(const sunder_curve *curve);

/* Call after each step. Appends a line if a point is due, or if this is the last call and the
 * curve lacks its end. */
void sunder_curve_update(sunder_curve *curve, uint64_t programs, bool is_last, sunder_buffer *out);
