/* sunder solve: feeds tasks to the coordinator, and reports each as it ends. */
#include <stdlib.h>

#include "base/clock.h"
#include "cli/interrupt.h"
#include "cli/output.h"
#include "cli/progress.h"
#include "cli/report.h"
#include "cli/sources.h"
#include "mpi/coordinator.h"
#include "mpi/worker.h"
#include "task/reader.h"
#include "task/record.h"

typedef struct suite {
    const sunder_options *options;
    sunder_progress progress;
    size_t submitted;
    size_t reported; /* with those that could not be read */
    size_t solved;
    int write_failure;
} suite;

/* `task` is NULL for one that could not be read. */
static void report(suite *self, const char *name, const sunder_task *task,
                   const sunder_result *result)
{
    sunder_progress_erase(&self->progress);
    self->reported++;
    self->solved += result->status == SUNDER_SOLVED;
    sunder_buffer text = {0};
    if (self->options->json) {
        cJSON *record = sunder_record_of_task(name, task, result);
        sunder_options_record(self->options, SUNDER_SOLVE, record);
        sunder_record_finish(&text, record);
    } else if (task) {
        sunder_print_result(&text, task, result);
    }
    if (!self->write_failure)
        self->write_failure = sunder_write(&text);
    free(text.items);
}

static void on_finished(void *ticket, const sunder_task *task, const sunder_result *result)
{
    report(ticket, task->name, task, result);
}

static void on_progress(void *ticket, const sunder_task *task, const sunder_result *result)
{
    suite *self = ticket;
    sunder_progress_show(&self->progress, self->reported + 1, task, result);
}

static bool must_stop(const suite *self)
{
    return sunder_interrupted() || self->write_failure;
}

/* Returns false when there is no more to read. */
static bool submit_next(suite *self, sunder_reader *reader, sunder_coordinator *coordinator)
{
    sunder_reading reading;
    if (!sunder_reader_next(reader, &reading))
        return false;
    if (reading.task) {
        self->submitted++;
        sunder_coordinator_submit(coordinator, reading.task, &self->options->settings, self);
    } else if (!sunder_interrupted()) { /* or else the signal made the read fail */
        const sunder_result result = {.status = SUNDER_ERROR, .message = reading.error.message};
        report(self, reading.name, NULL, &result);
        sunder_complain(&reading.error);
    }
    return true;
}

static void solve_all(suite *self, sunder_reader *reader, sunder_coordinator *coordinator)
{
    bool more = true;
    while (!must_stop(self) && (more || sunder_coordinator_unfinished(coordinator) > 0)) {
        if (more && sunder_coordinator_has_room(coordinator))
            more = submit_next(self, reader, coordinator);
        else
            sunder_coordinator_step(coordinator);
    }
    sunder_coordinator_interrupt(coordinator);
    while (sunder_coordinator_unfinished(coordinator) > 0)
        sunder_coordinator_step(coordinator);
}

static sunder_exit conclude(const suite *self, double seconds)
{
    if (self->write_failure)
        return sunder_complain_of_write(self->write_failure);
    if (sunder_interrupted()) {
        sunder_say("interrupted; tasks that had not begun are not reported");
    } else if (self->submitted == 0) {
        sunder_say("no task could be read");
        return SUNDER_EXIT_TROUBLE;
    }
    if (!self->options->json && !self->options->quiet && self->reported > 1)
        sunder_say("solved %zu of %zu tasks in %.2f s", self->solved, self->reported, seconds);
    const bool all_solved = self->solved == self->reported && !sunder_interrupted();
    return all_solved || !self->options->require_solved ? SUNDER_EXIT_DONE : SUNDER_EXIT_NO_ANSWER;
}

static sunder_exit solve_suite(const sunder_invocation *invocation, sunder_coordinator *coordinator)
{
    const double start = sunder_now();
    suite self = {.options = &invocation->options};
    if (!self.options->quiet)
        self.progress = sunder_progress_open();
    sunder_reader *reader =
        sunder_reader_new(invocation->operands.items, invocation->operands.count);
    solve_all(&self, reader, coordinator);
    sunder_reader_free(reader);
    sunder_progress_close(&self.progress);
    return conclude(&self, sunder_now() - start);
}

static sunder_exit solve(const sunder_invocation *invocation, sunder_world *world)
{
    const sunder_coordinator_setup setup = {
        .finished = on_finished,
        .progress = on_progress,
        .one_at_a_time = invocation->options.one_at_a_time,
        .stall_seconds = invocation->options.stall_seconds,
        .warn = sunder_warn,
    };
    /* Made even if nothing can be solved: the workers wait until it dismisses them. */
    sunder_coordinator *coordinator = sunder_coordinator_new(world, &setup);
    sunder_error error;
    const sunder_exit status = sunder_check_sources(&invocation->options.settings, &error)
                                   ? solve_suite(invocation, coordinator)
                                   : sunder_complain(&error);
    sunder_coordinator_free(coordinator);
    return status;
}

const sunder_command sunder_solve_command = {
    .name = "solve",
    .bit = SUNDER_SOLVE,
    .operands = "TASKS...",
    .summary = "Find a program for each task in files, folders or standard input (-)",
    .example = "configs/examples --timeout 5 --json",
    .interruptible = true,
    .lead = solve,
    .follow = sunder_worker_serve,
};
