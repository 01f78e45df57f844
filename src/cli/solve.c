/* sunder solve: feeds tasks to the coordinator, and reports each as it ends. */
#include <stdlib.h>

#include "base/clock.h"
#include "cli/backlog.h"
#include "cli/interrupt.h"
#include "cli/keeper.h"
#include "cli/output.h"
#include "cli/progress.h"
#include "cli/scoreboard.h"
#include "cli/sources.h"
#include "cli/tables.h"
#include "mpi/coordinator.h"
#include "mpi/preparation.h"
#include "mpi/worker.h"
#include "task/record.h"
#include "task/report.h"

typedef struct suite {
    const sunder_options *options;
    sunder_progress progress;
    sunder_backlog backlog;
    sunder_keeper keeper;
    size_t memory_for_reading;
    size_t submitted;
    sunder_scoreboard scoreboard;
    int write_failure;
    sunder_destination destination;
    bool table_lost; /* one could not be written */
} suite;

/* `task` is NULL for one that could not be read, and `table` for any but a table. */
static void report(suite *self, const char *name, const sunder_task *task,
                   const sunder_result *result, const sunder_table_outcome *table)
{
    sunder_progress_erase(&self->progress);
    self->scoreboard.reported++;
    self->scoreboard.solved += result->status == SUNDER_SOLVED;
    sunder_buffer text = {0};
    if (self->options->json || self->options->output) {
        cJSON *record = sunder_record_of_task(name, task, result);
        if (table)
            sunder_table_outcome_record(table, record);
        sunder_options_record(self->options, SUNDER_SOLVE, record);
        sunder_record_finish(&text, record);
        sunder_keeper_finish(&self->keeper, task, result, &text);
    }
    if (!self->options->json) {
        text.count = 0;
        if (table)
            sunder_table_outcome_print(&text, table, &self->destination);
        else if (task)
            sunder_print_result(&text, task, result);
    }
    if (!self->write_failure)
        self->write_failure = sunder_write(&text);
    free(text.items);
}

/* The table is written first, since --resume passes over one that has a record. */
static void finish_table(suite *self, const sunder_task *task, const sunder_result *result)
{
    sunder_progress_erase(&self->progress);
    sunder_table_outcome table = sunder_table_conclude(task, result);
    sunder_error error;
    if (sunder_table_deliver(&table, &self->destination, &error)) {
        report(self, task->name, task, &table.result, &table);
        sunder_table_outcome_tell(&table, &self->destination, self->options);
    } else {
        sunder_complain(&error);
        self->scoreboard.reported++;
        self->table_lost = true;
    }
    sunder_table_outcome_release(&table);
}

static void on_finished(void *ticket, const sunder_task *task, const sunder_result *result)
{
    if (task->sheet)
        finish_table(ticket, task, result);
    else
        report(ticket, task->name, task, result, NULL);
}

static void on_progress(void *ticket, const sunder_task *task, const sunder_result *result)
{
    suite *self = ticket;
    sunder_keeper_note(&self->keeper, task, result);
    sunder_progress_show(&self->progress, self->backlog.recorded + self->scoreboard.reported + 1,
                         task, result);
}

static bool must_stop(const suite *self)
{
    return sunder_interrupted() || self->write_failure || self->keeper.failed;
}

static bool read_next(suite *self, sunder_reading *reading)
{
    SUNDER_ALLOW(self->options->settings.timeout, self->memory_for_reading);
    return sunder_backlog_next(&self->backlog, reading);
}

/* Returns false when there is no more to read. */
static bool submit_next(suite *self, sunder_coordinator *coordinator)
{
    sunder_reading reading;
    if (sunder_reader_has_more(self->backlog.reader))
        sunder_coordinator_expect_task(coordinator);
    if (!read_next(self, &reading))
        return false;
    if (reading.task) {
        self->submitted++;
        sunder_keeper_submit(&self->keeper, coordinator, reading.task, self);
    } else if (!sunder_interrupted()) { /* or else the signal made the read fail */
        const sunder_result result = {.status = SUNDER_ERROR, .message = reading.error.message};
        report(self, reading.name, NULL, &result, NULL);
        sunder_complain(&reading.error);
    }
    return true;
}

/* During a slow read nobody would watch the clocks of running tasks, whose searches also hold the
 * memory that it needs. */
static bool can_read(const suite *self, const sunder_coordinator *coordinator)
{
    return sunder_coordinator_has_room(coordinator) &&
           (sunder_coordinator_unfinished(coordinator) == 0 ||
            !sunder_reader_may_wait(self->backlog.reader));
}

static void solve_all(suite *self, sunder_coordinator *coordinator)
{
    bool more = true;
    while (!must_stop(self) && (more || sunder_coordinator_unfinished(coordinator) > 0)) {
        if (more && can_read(self, coordinator))
            more = submit_next(self, coordinator);
        else
            sunder_coordinator_step(coordinator);
        sunder_keeper_tend(&self->keeper);
    }
    const bool complete = !must_stop(self);
    /* Now as well as at the end, since SIGKILL may come before every rank has stopped. */
    sunder_keeper_save(&self->keeper);
    sunder_coordinator_interrupt(coordinator);
    while (sunder_coordinator_unfinished(coordinator) > 0)
        sunder_coordinator_step(coordinator);
    if (complete)
        sunder_keeper_tidy(&self->keeper);
    sunder_keeper_save(&self->keeper);
}

static sunder_exit conclude(const suite *self)
{
    if (self->keeper.failed)
        return sunder_complain(&self->keeper.error);
    if (self->write_failure)
        return sunder_complain_of_write(self->write_failure);
    if (self->table_lost)
        return SUNDER_EXIT_TROUBLE;
    if (sunder_interrupted()) {
        sunder_say("interrupted; %s", self->options->output
                                          ? "--resume goes on from here"
                                          : "tasks that had not begun are not reported");
    } else if (self->submitted + self->backlog.recorded == 0) {
        sunder_say("no task could be read");
        return SUNDER_EXIT_TROUBLE;
    }
    return sunder_scoreboard_conclude(&self->scoreboard, self->options);
}

static sunder_exit solve_suite(const sunder_invocation *invocation, sunder_reader *reader,
                               sunder_coordinator *coordinator, size_t memory_for_reading)
{
    suite self = {.options = &invocation->options,
                  .memory_for_reading = memory_for_reading,
                  .scoreboard.started_at = sunder_now()};
    sunder_error error;
    if (!sunder_destination_choose(&self.destination, invocation, &error))
        return sunder_complain(&error);
    if (!sunder_keeper_open(&self.keeper, self.options))
        return sunder_complain(&self.keeper.error);
    if (!self.options->quiet)
        self.progress = sunder_progress_open();
    self.backlog.reader = reader;
    sunder_reader_take_tables(self.backlog.reader, &self.options->table);
    self.backlog.ledger = self.options->resume ? &self.keeper.store->ledger : NULL;
    solve_all(&self, coordinator);
    if (self.backlog.ledger)
        self.scoreboard.earlier_unsolved = self.backlog.ledger->claimed_unsolved;
    sunder_backlog_release(&self.backlog);
    sunder_progress_close(&self.progress);
    const sunder_exit status = conclude(&self);
    sunder_store_free(self.keeper.store);
    return status;
}

/* What all tasks share is read on no task's clock. */
static sunder_reader *open_sources(const sunder_invocation *invocation, size_t memory,
                                   sunder_error *error)
{
    SUNDER_ALLOW(0, memory);
    return sunder_check_sources(&invocation->options.settings, error)
               ? sunder_open_tasks(invocation, error)
               : NULL;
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
    const size_t memory =
        sunder_memory_for_reading(&invocation->options.settings, sunder_world_memory(world));
    sunder_reader *reader = open_sources(invocation, memory, &error);
    const sunder_exit status =
        reader ? solve_suite(invocation, reader, coordinator, memory) : sunder_complain(&error);
    sunder_reader_free(reader);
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
