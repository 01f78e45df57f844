/* Deduction: finds programs far beyond the reach of enumeration, but may miss any. It runs beside a
 * complete search, and offers what it finds to that search's judge. */
#pragma once

#include "search/judge.h"

typedef struct sunder_deducer sunder_deducer;

/* Whether the settings let a search work back from the outputs. */
bool sunder_may_deduce(const sunder_problem *problem);

/* The part of the time and memory that deduction deserves: more, the more of the grammar's first
 * rules it can undo. 0 where it is off or of no use. */
double sunder_deduction_part(const sunder_problem *problem);

/* Deducers of another `style` make other choices, so that several ranks complement each other. */
sunder_deducer *sunder_deducer_new(sunder_judge *judge, size_t memory, uint32_t style);
void sunder_deducer_free(sunder_deducer *deducer);

/* Returns the work done, in rough nanoseconds: some thousands, or 0 once it has given up. */
uint64_t sunder_deducer_advance(sunder_deducer *deducer);
