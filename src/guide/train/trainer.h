/* Fits one network. Each rank finds the gradient of its own part of a batch, then runs Adam on its
 * own part of the parameters. A step depends only on the state before it and on its number. */
#pragma once

#include "guide/train/syllabus.h"

/* Of the notes and tensors in a checkpoint that hold an unfinished network. */
#define SUNDER_STATE_GROUP "state"

/* Over all ranks. */
typedef struct sunder_training_report {
    const char *network;
    size_t parameters;
    uint64_t tasks;
    uint64_t barren_tasks;
    uint64_t lessons; /* to train on */
    uint64_t steps;
    uint64_t step;     /* how many are done */
    double loss;       /* in nats a lesson, over recent steps */
    double validation; /* likewise; NAN if nothing is held out */
    double gathering_seconds;
    double training_seconds;
} sunder_training_report;

typedef struct sunder_trainer sunder_trainer;

/* Collective. Borrows all but the regimen. The learner's parameters then live in the trainer.
 * Some rank must have lessons. Makes `steps` steps or, if that is 0, the regimen's epochs. NULL on
 * failure. */
sunder_trainer *sunder_trainer_new(const sunder_syllabus *syllabus, const sunder_supply *supply,
                                   sunder_regimen regimen, uint64_t steps, sunder_error *error);
void sunder_trainer_free(sunder_trainer *trainer);

/* It fills in all but the times. */
sunder_training_report *sunder_trainer_report(sunder_trainer *trainer);

/* What any rank may ask of all, as a step ends. */
typedef struct sunder_wishes {
    bool save;
    bool stop;
} sunder_wishes;

/* Collective. Replaces `wishes` with those of all ranks together. Fails if training diverges. */
bool sunder_trainer_step(sunder_trainer *trainer, sunder_wishes *wishes, sunder_error *error);
/* Collective. Brings both losses up to date. */
void sunder_trainer_validate(sunder_trainer *trainer);

/* Collective. Adds its state to the archive, unless that is NULL. */
void sunder_trainer_save(sunder_trainer *trainer, sunder_archive *checkpoint);
/* Fails if the state comes from other lessons. */
bool sunder_trainer_restore(sunder_trainer *trainer, const sunder_archive *checkpoint,
                            sunder_error *error);
