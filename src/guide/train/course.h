/* From a DSL to a model: each network in turn is given its lessons and trained. */
#pragma once

#include "guide/train/trainer.h"

/* With the DSL, the tasks and the number of ranks, it settles every byte of the model. */
typedef struct sunder_course_plan {
    bool chosen[SUNDER_NETWORK_COUNT];
    bool named;                      /* the user chose them */
    sunder_regimen regimen;          /* a field left at 0 is each network's own */
    uint64_t steps;                  /* in place of epochs, unless 0 */
    sunder_generator_options wanted; /* what is given replaces each network's own */
    bool shape_given;
    uint64_t seed;
    bool reads_tasks;
    size_t memory; /* for each rank's lessons */
} sunder_course_plan;

static inline sunder_regimen sunder_course_regimen(const sunder_course_plan *plan,
                                                   const sunder_network *network)
{
    const sunder_regimen given = plan->regimen;
    const sunder_regimen usual = network->defaults;
    return (sunder_regimen){
        .tasks = given.tasks ? given.tasks : usual.tasks,
        .epochs = given.epochs ? given.epochs : usual.epochs,
        .batch = given.batch ? given.batch : usual.batch,
        .rate = given.rate > 0 ? given.rate : usual.rate,
    };
}

/* Any other network is left out if it has nothing to learn from. */
static inline bool sunder_course_needs(const sunder_course_plan *plan,
                                       const sunder_network *network)
{
    return plan->named || network == sunder_networks[0];
}

/* What only rank 0 has. */
typedef struct sunder_course {
    sunder_course_plan plan;
    const sunder_dsl *dsl;
    sunder_reader *reader;      /* if the plan reads tasks */
    const sunder_archive *base; /* gives the networks that are not chosen; may be NULL */
    sunder_buffer checkpoint;   /* to go on from; empty for a new start */

    void *context;
    /* As a network's lessons are ready, and after every tenth of its steps. */
    void (*report)(void *context, const sunder_training_report *report);
    void (*left_out)(void *context, const sunder_network *network, const sunder_error *cause);
    /* Is given each checkpoint. That of a finished course is the model. */
    bool (*save)(void *context, const sunder_buffer *checkpoint, sunder_error *error);
} sunder_course;

/* Whether the DSL gives a task of the kind that the network would learn from. */
bool sunder_course_can_generate(const sunder_course *course, const sunder_network *network,
                                sunder_error *error);

/* Asked on every rank. */
typedef struct sunder_course_signals {
    bool (*interrupted)(void);
    bool (*wants_checkpoint)(void *context); /* given the course's context, or NULL above rank 0 */
} sunder_course_signals;

typedef enum sunder_course_end {
    SUNDER_COURSE_FINISHED,
    SUNDER_COURSE_INTERRUPTED,
    SUNDER_COURSE_FAILED,
} sunder_course_end;

/* Collective. The course is NULL above rank 0, and on rank 0 too if it is called off. */
sunder_course_end sunder_course_run(const sunder_team *team, const sunder_course *course,
                                    sunder_course_signals signals, sunder_error *error);
