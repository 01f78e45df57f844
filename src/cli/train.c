/* sunder train: the options and files of a course. A model grows as OUTPUT.checkpoint, and takes
 * its own name when it is finished. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/clock.h"
#include "base/file.h"
#include "cli/interrupt.h"
#include "cli/output.h"
#include "cli/training_log.h"
#include "cli/wanted.h"
#include "guide/train/origin.h"
#include "mpi/team.h"
#include "store/disk.h"

#define MAX_FILE_SIZE ((size_t)1 << 30)

typedef struct training {
    const sunder_options *options;
    sunder_team team;
    sunder_course course;
    sunder_dsl *dsl;
    sunder_arena arena;
    sunder_archive *base;
    sunder_buffer base_bytes;
    sunder_buffer checkpoint_path;
    double saved_at;
    bool already_finished;
    sunder_training_log log;
} training;

static void on_report(void *context, const sunder_training_report *report)
{
    sunder_training_log_add(&((training *)context)->log, report);
}

static void on_left_out(void *context, const sunder_network *network, const sunder_error *cause)
{
    const training *self = context;
    if (!self->options->quiet)
        sunder_say("%s is left out: %s", network->name, cause->message);
}

static bool on_save(void *context, const sunder_buffer *checkpoint, sunder_error *error)
{
    training *self = context;
    const bool saved = sunder_replace_file(self->checkpoint_path.items, checkpoint, error);
    self->saved_at = sunder_now();
    return saved;
}

static bool wants_checkpoint(void *context)
{
    const training *self = context;
    const bool due = self && self->options->checkpoint_every > 0 &&
                     sunder_now() - self->saved_at >= self->options->checkpoint_every;
    return sunder_take_checkpoint_request() || due;
}

static const sunder_course_signals signals = {sunder_interrupted, wants_checkpoint};

/* `named` has a bit for each network that --networks names. */
static bool choose_networks(sunder_course *course, uint32_t named, sunder_error *error)
{
    course->plan.named = named != 0;
    for (size_t i = 0; i < SUNDER_NETWORK_COUNT; i++) {
        const bool suits = sunder_network_suits(sunder_networks[i], course->dsl);
        course->plan.chosen[i] = named ? named >> i & 1 : suits;
        if (course->plan.chosen[i] && !suits)
            return sunder_fail(error, "the network '%s' does not suit the DSL '%s'",
                               sunder_networks[i]->name, course->dsl->name);
    }
    return true;
}

/* Finds out now, and not after the networks before it have been trained, that a network would get
 * no tasks. */
static bool check_generators(training *self, sunder_error *error)
{
    sunder_course_plan *plan = &self->course.plan;
    for (size_t i = 0; !plan->reads_tasks && i < SUNDER_NETWORK_COUNT; i++) {
        const sunder_network *network = sunder_networks[i];
        if (!plan->chosen[i] || sunder_course_can_generate(&self->course, network, error))
            continue;
        if (sunder_course_needs(plan, network))
            return sunder_fail_in(error, network->name);
        plan->chosen[i] = false;
        on_left_out(self, network, error);
    }
    return true;
}

/* The archive borrows the bytes. NULL on failure. */
static sunder_archive *read_archive(const char *path, sunder_buffer *bytes, sunder_error *error)
{
    if (!sunder_read_bytes(path, MAX_FILE_SIZE, bytes, error))
        return NULL;
    sunder_archive *archive = sunder_archive_parse(bytes->items, bytes->count, error);
    if (!archive)
        sunder_fail_in(error, path);
    return archive;
}

static bool load_base(training *self, const char *path, sunder_error *error)
{
    if (!path)
        return true;
    self->course.base = self->base = read_archive(path, &self->base_bytes, error);
    if (!self->base)
        return false;
    if (!sunder_origin_check_dsl(self->base, self->dsl, error))
        return sunder_fail_in(error, path);
    for (size_t i = 0; i < SUNDER_NETWORK_COUNT; i++)
        if (!self->course.plan.chosen[i] &&
            sunder_archive_note(self->base, sunder_networks[i]->name))
            return true;
    return sunder_fail(error,
                       "--base gives the networks that --networks leaves out, and %s has "
                       "none of those",
                       path);
}

static bool exists(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0;
}

static bool read_earlier_work(training *self, const char *path, sunder_error *error)
{
    if (!self->options->resume)
        return sunder_fail(error, "%s exists already; remove it, %sor choose another --output",
                           path, self->already_finished ? "" : "add --resume, ");
    sunder_archive *archive = read_archive(path, &self->course.checkpoint, error);
    if (!archive)
        return false;
    const bool ours = sunder_origin_check(archive, &self->course, self->team.size, error);
    sunder_archive_free(archive);
    return ours || sunder_fail_in(error, path);
}

static bool prepare_files(training *self, sunder_error *error)
{
    const char *output = self->options->output;
    sunder_buffer_format(&self->checkpoint_path, "%s.checkpoint", output);
    self->already_finished = exists(output);
    if (self->already_finished)
        return read_earlier_work(self, output, error);
    if (exists(self->checkpoint_path.items))
        return read_earlier_work(self, self->checkpoint_path.items, error);
    return sunder_check_creatable(output, error);
}

static bool check_nothing_is_generated(const sunder_invocation *invocation, sunder_error *error)
{
    static const char *const names[] = {"tasks",    "type",    "shape",  "size",
                                        "examples", "lengths", "values", "homogenize"};
    for (size_t i = 0; i < SUNDER_LENGTH(names); i++)
        if (sunder_invocation_gives(invocation, names[i]))
            return sunder_fail(error, "--%s is for generated tasks, and does not go with files",
                               names[i]);
    return true;
}

static bool prepare(training *self, const sunder_invocation *invocation, size_t free_memory,
                    sunder_error *error)
{
    const sunder_options *options = self->options;
    const sunder_settings *settings = &options->settings;
    self->course.plan = (sunder_course_plan){
        .regimen = {options->training.tasks, options->training.epochs, options->training.batch,
                    options->training.rate},
        .steps = options->training.steps,
        .shape_given = sunder_invocation_gives(invocation, "shape"),
        .seed = settings->search.seed,
        .reads_tasks = invocation->operands.count > 0,
        .memory = settings->search.memory ? settings->search.memory : free_memory,
    };
    if (!settings->dsl || !options->output)
        return sunder_fail(error, "train needs --dsl, and --output to name the model's file");
    if (options->training.epochs && options->training.steps)
        return sunder_fail(error, "--epochs and --steps do not go together");
    if (!(self->course.plan.reads_tasks
              ? check_nothing_is_generated(invocation, error)
              : sunder_read_wanted_tasks(invocation, &self->course.plan.wanted, &self->arena,
                                         error)))
        return false;
    if (self->course.plan.reads_tasks)
        self->course.reader =
            sunder_reader_new(invocation->operands.items, invocation->operands.count);
    self->course.dsl = self->dsl = sunder_dsl_load(settings->dsl, error);
    return self->dsl && choose_networks(&self->course, options->training.networks, error) &&
           check_generators(self, error) && load_base(self, options->training.base, error) &&
           prepare_files(self, error);
}

static bool publish(const training *self, sunder_error *error)
{
    const char *output = self->options->output;
    if (exists(output))
        return sunder_fail(error, "%s has appeared meanwhile, so the model stays in %s", output,
                           self->checkpoint_path.items);
    return (rename(self->checkpoint_path.items, output) == 0 && sunder_sync_name(output)) ||
           sunder_fail_to_write(error, output);
}

static sunder_exit train(const sunder_invocation *invocation, sunder_world *world)
{
    training self = {
        .options = &invocation->options,
        .team = sunder_team_of(world),
        .course = {.context = &self, .report = on_report, .left_out = on_left_out, .save = on_save},
        .saved_at = sunder_now(),
        .log = {.invocation = invocation, .started_at = sunder_now()},
    };
    sunder_error error;
    const bool prepared = prepare(&self, invocation, sunder_world_memory(world), &error);
    /* Run even if it cannot be: the other ranks wait to hear. */
    const sunder_course_end end =
        sunder_course_run(&self.team, prepared ? &self.course : NULL, signals, &error);
    const bool finished = end == SUNDER_COURSE_FINISHED;
    const bool had_nothing_to_do = self.already_finished && self.log.count == 0;
    const bool failed =
        end == SUNDER_COURSE_FAILED || (finished && !had_nothing_to_do && !publish(&self, &error));
    if (self.course.reader)
        sunder_reader_free(self.course.reader);
    free(self.course.checkpoint.items);
    free(self.checkpoint_path.items);
    sunder_archive_free(self.base);
    free(self.base_bytes.items);
    sunder_dsl_free(self.dsl);
    sunder_arena_release(&self.arena);
    return failed ? sunder_complain(&error)
                  : sunder_training_log_conclude(&self.log, finished, self.team.size);
}

static void follow(sunder_world *world)
{
    const sunder_team team = sunder_team_of(world);
    sunder_error error;
    sunder_course_run(&team, NULL, signals, &error);
}

const sunder_command sunder_train_command = {
    .name = "train",
    .bit = SUNDER_TRAIN,
    .operands = "[TASKS...]",
    .summary = "Train a model for a DSL, on generated tasks or on tasks with a solution",
    .example = "--dsl deepcoder --output deepcoder.safetensors",
    .interruptible = true,
    .lead = train,
    .follow = follow,
};
