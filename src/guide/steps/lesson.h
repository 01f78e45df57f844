/* A straight-line program and its examples, packed for training and run again when they are due. */
#pragma once

#include "guide/network.h"
#include "guide/steps/bench.h"
#include "guide/steps/policy.h"

/* The toolkits of the types of task that training has met. */
typedef struct sunder_catalog sunder_catalog;

sunder_catalog *sunder_catalog_new(void);
void sunder_catalog_free(sunder_catalog *catalog);

/* As `teach` of a sunder_network. */
void sunder_lesson_write(const sunder_policy *policy, const sunder_dsl *dsl,
                         const sunder_sample *sample, sunder_lessons *lessons);

typedef struct sunder_exercise {
    sunder_bench bench;
    const sunder_operator *const *operators; /* by action */
    sunder_datum *results;                   /* of the statements, in order */
    uint32_t count;
} sunder_exercise;

/* The policy must have been shown the DSL, by a call of sunder_lesson_write. */
sunder_exercise sunder_lesson_read(const sunder_policy *policy, sunder_lesson lesson,
                                   sunder_arena *arena);
