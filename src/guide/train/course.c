#include "guide/train/course.h"

#include <stdlib.h>

#include "base/clock.h"
#include "guide/train/origin.h"
#include "lang/dsl/pack.h"
#include "learn/blas.h"

#define REPORTS 10

/* One rank's view of a course. */
typedef struct run {
    const sunder_course *course; /* NULL above rank 0 */
    sunder_course_signals signals;
    sunder_course_plan plan;
    sunder_supply supply;
    sunder_archive *finished; /* the networks that need no more training */
    sunder_archive *resumed;  /* the checkpoint, until the state in it has been taken up */
    sunder_syllabus syllabuses[SUNDER_NETWORK_COUNT];
    size_t count; /* of those: the networks left to train */
    bool stopped;
    sunder_error *error;
} run;

/* Collective. Saves the finished networks, and the state of the trainer unless it is NULL. */
static bool save(const run *self, sunder_trainer *trainer)
{
    const sunder_team *team = self->supply.team;
    sunder_archive *checkpoint = self->course ? sunder_archive_new() : NULL;
    if (trainer)
        sunder_trainer_save(trainer, checkpoint);
    bool saved = true;
    if (self->course) {
        sunder_origin_put(checkpoint, self->course, team->size);
        for (size_t i = 0; i < SUNDER_NETWORK_COUNT; i++)
            sunder_archive_put_group(checkpoint, self->finished, sunder_networks[i]->name);
        sunder_buffer bytes = {0};
        sunder_archive_print(&bytes, checkpoint);
        saved = self->course->save(self->course->context, &bytes, self->error);
        free(bytes.items);
    }
    sunder_archive_free(checkpoint);
    return team->all_succeed(team, saved, self->error);
}

static void tell(const run *self, const sunder_training_report *report)
{
    if (self->course)
        self->course->report(self->course->context, report);
}

/* Collective. */
static bool make_steps(run *self, sunder_trainer *trainer)
{
    sunder_training_report *report = sunder_trainer_report(trainer);
    const double start = sunder_now();
    tell(self, report);
    while (report->step < report->steps && !self->stopped) {
        sunder_wishes wishes = {
            .save = self->signals.wants_checkpoint(self->course ? self->course->context : NULL),
            .stop = self->signals.interrupted(),
        };
        if (!sunder_trainer_step(trainer, &wishes, self->error))
            return false;
        self->stopped = wishes.stop && report->step < report->steps;
        if (report->step * REPORTS / report->steps > (report->step - 1) * REPORTS / report->steps) {
            sunder_trainer_validate(trainer);
            report->training_seconds = sunder_now() - start;
            tell(self, report);
        }
        if ((wishes.save || wishes.stop) && report->step < report->steps && !save(self, trainer))
            return false;
    }
    return true;
}

/* Whether a search could load a finished network. `context` goes before the error. */
static bool is_loadable(const run *self, const sunder_network *network, const char *context)
{
    sunder_learner *learner = sunder_learner_load(network, self->finished, self->error);
    const bool loadable = learner || sunder_fail_in(self->error, context);
    sunder_learner_free(learner);
    return loadable;
}

/* Collective. Reading it back shows whether 16 bits could hold it. */
static bool finish(run *self, const sunder_learner *learner)
{
    sunder_learner_store(learner, self->finished);
    return is_loadable(self, learner->kind, "training diverged") && save(self, NULL);
}

/* Collective. */
static bool take_up_state(run *self, sunder_trainer *trainer)
{
    const sunder_archive *checkpoint = self->resumed;
    self->resumed = NULL;
    return !checkpoint || !sunder_archive_note(checkpoint, SUNDER_STATE_GROUP) ||
           sunder_trainer_restore(trainer, checkpoint, self->error);
}

/* Collective. */
static bool is_interrupted(run *self)
{
    double interrupted = self->signals.interrupted();
    self->supply.team->sum(self->supply.team, &interrupted, 1);
    return self->stopped = interrupted > 0;
}

static sunder_generator_options tasks_for(const sunder_network *network,
                                          const sunder_course_plan *plan)
{
    sunder_generator_options tasks = plan->wanted;
    if (!plan->shape_given)
        tasks.shape = network->shape;
    if (!tasks.size.given && tasks.shape == network->shape)
        tasks.size = network->size;
    tasks.wants_statements = network->shape == SUNDER_SHAPE_LINE;
    return tasks;
}

bool sunder_course_can_generate(const sunder_course *course, const sunder_network *network,
                                sunder_error *error)
{
    const sunder_generator_options tasks = tasks_for(network, &course->plan);
    sunder_generator *generator =
        sunder_generator_new(course->dsl, &tasks, course->plan.seed, 0, error);
    if (!generator)
        return false;
    const bool can = sunder_generator_next(generator, error) != NULL;
    sunder_generator_free(generator);
    return can;
}

/* For the cause in the error. Fails if the model cannot do without the network. */
static bool leave_out(const run *self, const sunder_network *network)
{
    if (sunder_course_needs(&self->plan, network))
        return false;
    if (self->course)
        self->course->left_out(self->course->context, network, self->error);
    return true;
}

/* Collective. All are checked now, so that no training goes before a refusal. */
static bool read_tasks(run *self)
{
    bool going = sunder_syllabuses_read(self->syllabuses, self->count, &self->supply,
                                        self->course ? self->course->reader : NULL, self->error);
    for (size_t i = 0; going && i < self->count && !is_interrupted(self); i++)
        if (sunder_course_needs(&self->plan, self->syllabuses[i].learner->kind))
            going =
                sunder_syllabus_has_lessons(&self->syllabuses[i], self->supply.team, self->error);
    return going;
}

/* Collective. `start` is when the work on its lessons began. */
static bool train(run *self, sunder_syllabus *syllabus, double start)
{
    const sunder_network *network = syllabus->learner->kind;
    const sunder_regimen regimen = sunder_course_regimen(&self->plan, network);
    const sunder_generator_options tasks = tasks_for(network, &self->plan);
    if (!self->plan.reads_tasks &&
        !sunder_syllabus_generate(syllabus, &self->supply, &tasks, regimen.tasks, self->error))
        return false;
    if (is_interrupted(self))
        return true;
    if (!sunder_syllabus_has_lessons(syllabus, self->supply.team, self->error))
        return leave_out(self, network);
    sunder_trainer *trainer =
        sunder_trainer_new(syllabus, &self->supply, regimen, self->plan.steps, self->error);
    if (!trainer)
        return false;
    sunder_trainer_report(trainer)->gathering_seconds = sunder_now() - start;
    const bool trained = take_up_state(self, trainer) && make_steps(self, trainer) &&
                         (self->stopped || finish(self, syllabus->learner));
    sunder_trainer_free(trainer);
    return trained;
}

static bool holds(const sunder_archive *archive, const sunder_network *network)
{
    return archive && sunder_archive_note(archive, network->name);
}

/* One network that cannot be loaded would spoil the whole model, after all its training. */
static bool adopt(run *self, const sunder_network *network, const sunder_archive *source,
                  const char *source_name)
{
    sunder_archive_put_group(self->finished, source, network->name);
    return is_loadable(self, network, source_name);
}

static bool add_syllabus(run *self, const sunder_network *network)
{
    sunder_syllabus *syllabus = &self->syllabuses[self->count++];
    syllabus->learner = sunder_learner_new(network, self->supply.dsl, self->plan.seed, self->error);
    return syllabus->learner != NULL;
}

/* Sorts the networks into those that are to be had from a file, and those left to train. */
static bool enrol(run *self)
{
    const sunder_archive *base = self->course ? self->course->base : NULL;
    bool going = true;
    for (size_t i = 0; going && i < SUNDER_NETWORK_COUNT; i++) {
        const sunder_network *network = sunder_networks[i];
        if (holds(self->resumed, network))
            going = adopt(self, network, self->resumed, "--resume");
        else if (self->plan.chosen[i])
            going = add_syllabus(self, network);
        else if (holds(base, network))
            going = adopt(self, network, base, "--base");
    }
    for (size_t i = 0; i < self->count; i++)
        self->syllabuses[i].memory = self->plan.memory / (self->plan.reads_tasks ? self->count : 1);
    return going;
}

/* Collective. */
static bool train_all(run *self)
{
    double start = sunder_now();
    const sunder_team *team = self->supply.team;
    /* Trouble with OpenBLAS should show before any time goes into lessons. */
    bool going = team->all_succeed(team, sunder_blas_load(self->error) && enrol(self), self->error);
    if (going && self->plan.reads_tasks && self->count > 0)
        going = read_tasks(self);
    for (size_t i = 0; i < self->count; i++) {
        going = going && (self->stopped || train(self, &self->syllabuses[i], start));
        sunder_syllabus_release(&self->syllabuses[i]);
        sunder_learner_free(self->syllabuses[i].learner);
        start = sunder_now();
    }
    return going;
}

/* Collective. The briefing holds the plan and the DSL, then any type and any checkpoint. */
static sunder_course_end follow_briefing(run *self, sunder_cursor in)
{
    sunder_unpack_bytes(&in, &self->plan, sizeof self->plan);
    sunder_dsl *dsl = sunder_dsl_unpack(&in);
    if (self->plan.wanted.type)
        self->plan.wanted.type = sunder_type_unpack(&in, &dsl->arena);
    self->supply.dsl = self->course ? self->course->dsl : dsl;
    self->supply.seed = self->plan.seed;
    self->finished = sunder_archive_new();
    const size_t rest = (size_t)(in.end - in.next);
    sunder_archive *checkpoint = rest ? sunder_archive_parse(in.next, rest, self->error) : NULL;
    self->resumed = checkpoint;
    const bool succeeded = (checkpoint || !rest) && train_all(self);
    sunder_archive_free(checkpoint);
    sunder_archive_free(self->finished);
    sunder_dsl_free(dsl);
    if (!succeeded)
        return SUNDER_COURSE_FAILED;
    return self->stopped ? SUNDER_COURSE_INTERRUPTED : SUNDER_COURSE_FINISHED;
}

sunder_course_end sunder_course_run(const sunder_team *team, const sunder_course *course,
                                    sunder_course_signals signals, sunder_error *error)
{
    sunder_buffer briefing = {0};
    if (course) {
        sunder_buffer_add(&briefing, &course->plan, sizeof course->plan);
        sunder_dsl_pack(&briefing, course->dsl);
        if (course->plan.wanted.type)
            sunder_type_pack(&briefing, course->plan.wanted.type);
        if (course->checkpoint.count > 0)
            sunder_buffer_add(&briefing, course->checkpoint.items, course->checkpoint.count);
    }
    team->broadcast(team, &briefing);
    run self = {
        .course = course,
        .signals = signals,
        .supply = {.team = team, .interrupted = signals.interrupted},
        .error = error,
    };
    const sunder_course_end end =
        briefing.count > 0
            ? follow_briefing(&self,
                              (sunder_cursor){briefing.items, briefing.items + briefing.count})
            : SUNDER_COURSE_FAILED;
    free(briefing.items);
    return end;
}
