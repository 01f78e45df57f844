/* Compares the whole programs of a level with the examples, without storing them. */
#pragma once

#include "search/bucket/evaluator.h"
#include "search/method.h"

typedef struct sunder_checker {
    sunder_search *search;
    sunder_stream *stream;
    sunder_walk walk;
    sunder_evaluator evaluator;
    sunder_scratch result;
    sunder_derivation derivation;
    sunder_mask unchecked[SUNDER_BATCH_BLOCKS]; /* of the walk's application */
    uint32_t unchecked_count;
    uint32_t most_probes_passed;
    /* Candidates that passed the probes only to fail the judge, since the last probe was added. */
    uint64_t *false_alarms; /* by column */
    uint64_t programs_before_alarms;
    /* An example outside the columns, failed by a program that fits them all; or SUNDER_FITS. */
    uint32_t counterexample;
} sunder_checker;

void sunder_checker_init(sunder_checker *checker, sunder_search *search, sunder_stream *stream);
void sunder_checker_release(sunder_checker *checker);

void sunder_checker_open(sunder_checker *checker, uint32_t level);
/* Checks at most one batch. */
sunder_readiness sunder_checker_next(sunder_checker *checker);
