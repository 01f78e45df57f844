/* Finds a term's replacement among many, by the first rounds of their trial. */
#pragma once

#include "constraint/trial.h"

typedef SUNDER_VECTOR(const sunder_term *) sunder_candidates;
typedef struct sunder_lookalikes sunder_lookalikes;

/* Takes over the candidates, which have the trial's inputs and output. Whenever it is used, the
 * trial must have those again. */
sunder_lookalikes *sunder_lookalikes_new(sunder_trial *trial, sunder_candidates candidates);
void sunder_lookalikes_free(sunder_lookalikes *lookalikes);

/* The first candidate from number `from` on that the trial upholds, or NULL. */
const sunder_term *sunder_lookalikes_find(sunder_lookalikes *lookalikes, const sunder_term *term,
                                          uint32_t from);
