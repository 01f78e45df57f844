/* One rank's lessons for one network. */
#pragma once

#include "guide/learner.h"
#include "guide/train/team.h"
#include "suite/reader.h"

/* Set the first two fields; the rest start as zeros. */
typedef struct sunder_syllabus {
    sunder_learner *learner; /* borrowed */
    size_t memory;           /* that the lessons may take */
    sunder_lessons training;
    sunder_lessons validation; /* from tasks that are held out whole */
    uint64_t tasks;            /* that gave a lesson */
    uint64_t barren_tasks;     /* that gave none */
    uint64_t digest;           /* of all the lessons */
} sunder_syllabus;

typedef struct sunder_supply {
    const sunder_team *team;
    const sunder_dsl *dsl;
    uint64_t seed;
    bool (*interrupted)(void); /* ends the work early, which is no failure */
} sunder_supply;

/* Collective. Generates this rank's portion of so many tasks. */
bool sunder_syllabus_generate(sunder_syllabus *syllabus, const sunder_supply *supply,
                              const sunder_generator_options *options, uint64_t tasks,
                              sunder_error *error);
/* Collective. Rank 0 alone has a reader, and deals its tasks out. As some can be read only once,
 * this serves several networks together. */
bool sunder_syllabuses_read(sunder_syllabus *syllabuses, size_t count, const sunder_supply *supply,
                            sunder_reader *reader, sunder_error *error);

/* Collective. Fails if no rank has any. */
bool sunder_syllabus_has_lessons(const sunder_syllabus *syllabus, const sunder_team *team,
                                 sunder_error *error);

void sunder_syllabus_release(sunder_syllabus *syllabus);
