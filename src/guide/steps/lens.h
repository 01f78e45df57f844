/* What the network sees of a variable: how it relates to the target, over the examples. */
#pragma once

#include "guide/steps/bench.h"

#define SUNDER_STEP_FEATURES 384

/* What the features need of a bench. */
typedef struct sunder_lens sunder_lens;

/* It reads the bench's first 8 examples, and borrows the toolkit. */
const sunder_lens *sunder_lens_make(const sunder_bench *bench, sunder_arena *arena);

/* Fills in SUNDER_STEP_FEATURES numbers, each near the range from −1 to 1. */
void sunder_lens_describe(const sunder_lens *lens, const sunder_datum *datum, float *features);
