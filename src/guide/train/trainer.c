#include "guide/train/trainer.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "guide/train/deck.h"
#include "learn/adam.h"

enum {
    /* Lessons on the tape at once. This bounds its memory, and keeps its tensors in the cache. */
    HANDFUL = 64,
    FLOATS_IN_LINE = 16,
};

/* Arrays with a number for each parameter, padded to a whole part for each rank. */
enum {
    VALUES,
    MEANS,
    SQUARES,
    SAVED_ARRAYS,
    GRADIENT = SAVED_ARRAYS,
    RECEIVED,
    ARRAYS,
};

static const char *const saved_names[SAVED_ARRAYS] = {
    SUNDER_STATE_GROUP ".values", SUNDER_STATE_GROUP ".means", SUNDER_STATE_GROUP ".squares"};

struct sunder_trainer {
    const sunder_team *team;
    const sunder_syllabus *syllabus;
    uint64_t seed;
    double rate;
    uint32_t batch;     /* over all ranks */
    uint32_t own_batch; /* 0 on a rank without lessons */
    uint64_t digest;    /* of all ranks' lessons */
    sunder_deck deck;

    float *arrays[ARRAYS];
    size_t part;
    sunder_tape tape;
    sunder_arena arena;

    double recent_loss;
    uint64_t recent_steps;
    sunder_training_report report;
};

static void count_lessons(sunder_trainer *self, sunder_regimen regimen)
{
    const sunder_syllabus *syllabus = self->syllabus;
    const size_t lessons = syllabus->training.list.count;
    const uint32_t batch = SUNDER_MAX(regimen.batch, self->team->size);
    self->own_batch = lessons ? (uint32_t)sunder_team_portion(self->team, batch) : 0;
    double totals[] = {(double)syllabus->tasks, (double)syllabus->barren_tasks, (double)lessons,
                       self->own_batch, (uint32_t)syllabus->digest};
    self->team->sum(self->team, totals, SUNDER_LENGTH(totals));
    self->report.tasks = (uint64_t)totals[0];
    self->report.barren_tasks = (uint64_t)totals[1];
    self->report.lessons = (uint64_t)totals[2];
    self->batch = (uint32_t)totals[3];
    self->digest = (uint64_t)totals[4];
}

static size_t bytes_of_arrays(const sunder_trainer *self)
{
    return ARRAYS * self->part * self->team->size * sizeof(float);
}

/* In huge pages, which MPI copies from much sooner. */
static bool lay_out_parameters(sunder_trainer *self, sunder_error *error)
{
    sunder_parameters *parameters = &self->syllabus->learner->parameters;
    self->report.parameters = sunder_parameters_size(parameters);
    self->part = (self->report.parameters / self->team->size / FLOATS_IN_LINE + 1) * FLOATS_IN_LINE;
    float *floats = sunder_pages_map(bytes_of_arrays(self));
    if (!floats)
        return sunder_fail(error, "there is no memory for the parameters");
    for (size_t i = 0; i < ARRAYS; i++)
        self->arrays[i] = floats + i * self->part * self->team->size;
    sunder_parameters_flatten(parameters, self->arrays[VALUES], self->arrays[GRADIENT]);
    return true;
}

sunder_trainer *sunder_trainer_new(const sunder_syllabus *syllabus, const sunder_supply *supply,
                                   sunder_regimen regimen, uint64_t steps, sunder_error *error)
{
    sunder_trainer *self = SUNDER_NEW(sunder_trainer, 1);
    self->team = supply->team;
    self->syllabus = syllabus;
    self->seed = sunder_random_stream(supply->seed, self->team->rank).state;
    self->rate = regimen.rate;
    self->report.network = syllabus->learner->kind->name;
    self->report.loss = self->report.validation = NAN;
    count_lessons(self, regimen);
    const bool ready = sunder_tape_open(&self->tape, SUNDER_TAPE_GRADIENTS, error) &&
                       lay_out_parameters(self, error);
    if (!self->team->all_succeed(self->team, ready, error)) {
        sunder_trainer_free(self);
        return NULL;
    }
    self->report.steps =
        steps ? steps : (regimen.epochs * self->report.lessons - 1) / self->batch + 1;
    self->deck = sunder_deck_make(&syllabus->training, self->own_batch, self->seed, &self->arena);
    return self;
}

void sunder_trainer_free(sunder_trainer *trainer)
{
    sunder_pages_unmap(trainer->arrays[0], bytes_of_arrays(trainer));
    sunder_tape_release(&trainer->tape);
    sunder_arena_release(&trainer->arena);
    free(trainer);
}

sunder_training_report *sunder_trainer_report(sunder_trainer *trainer)
{
    return &trainer->report;
}

static const sunder_tensor *loss_of(sunder_trainer *self, const sunder_lesson *lessons,
                                    size_t count, sunder_random *random)
{
    const sunder_learner *learner = self->syllabus->learner;
    sunder_tape_reset(&self->tape);
    self->tape.mode = random ? SUNDER_TAPE_GRADIENTS : SUNDER_TAPE_FORWARD;
    return learner->kind->loss(learner->network, &self->tape, lessons, (uint32_t)count, random);
}

/* Returns the sum of the losses. */
static double find_own_gradient(sunder_trainer *self)
{
    memset(self->arrays[GRADIENT], 0, self->report.parameters * sizeof(float));
    sunder_random random = sunder_random_stream(self->seed, self->report.step);
    double total = 0;
    for (uint32_t done = 0; done < self->own_batch; done += HANDFUL) {
        sunder_lesson handful[HANDFUL];
        const uint32_t count = SUNDER_MIN(self->own_batch - done, HANDFUL);
        for (uint32_t i = 0; i < count; i++)
            handful[i] = sunder_deck_draw(&self->deck, self->report.step, done + i);
        const sunder_tensor *loss = loss_of(self, handful, count, &random);
        sunder_tape_backward(&self->tape, loss, 1 / (float)self->batch);
        total += loss->values[0];
    }
    return total;
}

bool sunder_trainer_step(sunder_trainer *trainer, sunder_wishes *wishes, sunder_error *error)
{
    const sunder_team *team = trainer->team;
    sunder_training_report *report = &trainer->report;
    float *const *arrays = trainer->arrays;
    const size_t own = team->rank * trainer->part;
    const sunder_adam adam = {arrays[VALUES] + own, arrays[GRADIENT] + own, arrays[MEANS] + own,
                              arrays[SQUARES] + own, trainer->part};
    const double loss = find_own_gradient(trainer);

    /* Summing here, rather than in MPI, fixes the order, and so the rounding. */
    team->exchange(team, arrays[GRADIENT], arrays[RECEIVED], trainer->part);
    for (uint32_t rank = 0; rank < team->size; rank++)
        if (rank != team->rank)
            sunder_adam_absorb(&adam, arrays[RECEIVED] + rank * trainer->part);
    double totals[] = {sunder_adam_energy(&adam), loss, wishes->save, wishes->stop};
    team->sum(team, totals, SUNDER_LENGTH(totals));
    *wishes = (sunder_wishes){totals[2] > 0, totals[3] > 0};
    if (!isfinite(totals[0] + totals[1]))
        return sunder_fail(error, "training '%s' diverged at step %" PRIu64 "; lower --rate",
                           report->network, report->step + 1);

    sunder_adam_step(&adam, report->step,
                     sunder_adam_rate(trainer->rate, report->step, report->steps), totals[0]);
    team->share(team, arrays[VALUES], trainer->part);
    trainer->recent_loss += totals[1] / trainer->batch;
    trainer->recent_steps++;
    report->step++;
    return true;
}

void sunder_trainer_validate(sunder_trainer *trainer)
{
    const sunder_lessons *lessons = &trainer->syllabus->validation;
    double totals[] = {0, (double)lessons->list.count};
    for (size_t done = 0; done < lessons->list.count; done += HANDFUL) {
        const size_t count = SUNDER_MIN(lessons->list.count - done, HANDFUL);
        totals[0] += loss_of(trainer, lessons->list.items + done, count, NULL)->values[0];
    }
    trainer->team->sum(trainer->team, totals, SUNDER_LENGTH(totals));
    trainer->report.validation = totals[1] > 0 ? totals[0] / totals[1] : NAN;
    trainer->report.loss = trainer->recent_loss / (double)trainer->recent_steps;
    trainer->recent_loss = 0;
    trainer->recent_steps = 0;
}

static sunder_tensor saved_tensor(const sunder_trainer *self, size_t array)
{
    return (sunder_tensor){1, (uint32_t)self->report.parameters, self->arrays[array], NULL};
}

void sunder_trainer_save(sunder_trainer *trainer, sunder_archive *checkpoint)
{
    trainer->team->share(trainer->team, trainer->arrays[MEANS], trainer->part);
    trainer->team->share(trainer->team, trainer->arrays[SQUARES], trainer->part);
    if (!checkpoint)
        return;
    char note[64];
    snprintf(note, sizeof note, "%" PRIu64 " %" PRIu64, trainer->report.step, trainer->digest);
    sunder_archive_put_note(checkpoint, SUNDER_STATE_GROUP, note);
    for (size_t i = 0; i < SAVED_ARRAYS; i++) {
        const sunder_tensor tensor = saved_tensor(trainer, i);
        sunder_archive_put(checkpoint, saved_names[i], &tensor, SUNDER_F32);
    }
}

bool sunder_trainer_restore(sunder_trainer *trainer, const sunder_archive *checkpoint,
                            sunder_error *error)
{
    char *digest = NULL;
    const uint64_t step =
        strtoull(sunder_archive_note(checkpoint, SUNDER_STATE_GROUP), &digest, 10);
    if (strtoull(digest, NULL, 10) != trainer->digest || step >= trainer->report.steps)
        return sunder_fail(error, "the checkpoint comes from other tasks, or another DSL file");
    trainer->report.step = step;
    sunder_arena arena = {0};
    bool restored = true;
    for (size_t i = 0; restored && i < SAVED_ARRAYS; i++) {
        sunder_tensor tensor = saved_tensor(trainer, i);
        restored = sunder_archive_get(checkpoint, saved_names[i], &arena, &tensor, error);
        if (restored)
            memcpy(trainer->arrays[i], tensor.values, tensor.columns * sizeof(float));
    }
    sunder_arena_release(&arena);
    return restored;
}
