/* sunder submit: sends tasks to a service as fast as its queue allows, and reports each result. */
#include <stdlib.h>

#include "base/clock.h"
#include "cli/control.h"
#include "cli/interrupt.h"
#include "cli/output.h"
#include "cli/progress.h"
#include "cli/scoreboard.h"
#include "cli/sources.h"
#include "service/connection.h"
#include "service/protocol.h"
#include "service/reply.h"
#include "suite/reader.h"
#include "task/record.h"

typedef struct batch {
    const sunder_invocation *invocation;
    sunder_channel *channel;
    size_t queue; /* the service's */
    sunder_progress progress;
    sunder_buffer output;
    SUNDER_VECTOR(size_t) sizes; /* of the unanswered requests, by id; 0 where an id is free */
    sunder_workload workload;
    size_t accepted;
    size_t cut_short; /* refused or interrupted */
    sunder_scoreboard scoreboard;
    int write_failure;
} batch;

static void add_options(cJSON *request, const sunder_invocation *invocation)
{
    cJSON *options = cJSON_AddObjectToObject(request, "options");
    for (size_t i = 0; i < invocation->given.count; i++) {
        const sunder_given_option given = invocation->given.items[i];
        if (sunder_option_is_per_task(given.option) && given.option->kind != SUNDER_OPTION_SKETCH)
            cJSON_AddItemToObject(options, given.option->name,
                                  given.text ? cJSON_CreateString(given.text) : cJSON_CreateTrue());
    }
    sunder_request_add_sketches(options, &invocation->options.settings.sketches);
}

static void report_unsent(batch *self, const char *name, const sunder_error *error)
{
    self->scoreboard.reported++;
    if (self->invocation->options.json)
        sunder_reply_error(&self->output, NULL, name, error->message);
    sunder_progress_erase(&self->progress);
    sunder_complain(error);
}

static size_t free_id(batch *self)
{
    size_t id = 0;
    while (id < self->sizes.count && self->sizes.items[id])
        id++;
    if (id == self->sizes.count)
        SUNDER_PUSH(&self->sizes, 0);
    return id;
}

static void send_task(batch *self, const sunder_task *task)
{
    const size_t id = free_id(self);
    cJSON *request = cJSON_CreateObject();
    sunder_record_add_integer(request, "id", id);
    sunder_request_add_task(request, task);
    add_options(request, self->invocation);
    cJSON_AddBoolToObject(request, "progress", self->progress.terminal != 0);
    cJSON_AddBoolToObject(request, "text", !self->invocation->options.json);

    sunder_buffer line = {0};
    sunder_record_finish(&line, request);
    if (line.count <= SUNDER_LONGEST_REQUEST) {
        sunder_buffer_add(&self->channel->output, line.items, line.count);
        self->sizes.items[id] = line.count;
        self->workload.tasks++;
        self->workload.bytes += line.count;
    } else {
        sunder_error error;
        sunder_fail(&error, "a request may take at most %d MiB, and that for %s takes more",
                    SUNDER_LONGEST_REQUEST >> 20, task->name);
        report_unsent(self, task->name, &error);
    }
    free(line.items);
}

/* Returns false when there is no more to read. */
static bool send_next(batch *self, sunder_reader *reader)
{
    sunder_reading reading;
    if (!sunder_reader_next(reader, &reading))
        return false;
    if (reading.task)
        send_task(self, reading.task);
    else if (!sunder_interrupted()) /* or else the signal made the read fail */
        report_unsent(self, reading.name, &reading.error);
    sunder_task_free(reading.task);
    return true;
}

static void show_progress(batch *self, const cJSON *reply)
{
    const sunder_task task = {
        .name = sunder_record_text(reply, "task"),
        .examples.count = (uint32_t)sunder_record_number(reply, "examples"),
    };
    const sunder_answer partial = {
        .examples_passed = (uint32_t)sunder_record_number(reply, "examples_passed"),
    };
    const sunder_result result = {
        .seconds = sunder_record_number(reply, "seconds"),
        .programs = (uint64_t)sunder_record_number(reply, "programs"),
        .cost_reached = sunder_cost_of_bits(sunder_record_number(reply, "cost_reached")),
        .partial = partial.examples_passed ? &partial : NULL,
    };
    sunder_progress_show(&self->progress, self->scoreboard.reported + 1, &task, &result);
}

static void report_result(batch *self, const cJSON *reply, sunder_line line)
{
    const bool accepted = sunder_record_text(reply, "identity") != NULL;
    const sunder_status status = sunder_record_status(reply);
    self->scoreboard.reported++;
    self->accepted += accepted;
    self->cut_short += !accepted || status == SUNDER_INTERRUPTED;
    self->scoreboard.solved += status == SUNDER_SOLVED;
    sunder_progress_erase(&self->progress);
    if (self->invocation->options.json) /* without the id, which comes first */
        sunder_buffer_format(&self->output, "{%s\n", strchr(line.text, ',') + 1);
    else if (accepted)
        sunder_buffer_text(&self->output, sunder_record_text(reply, "text"));
    if (!accepted)
        sunder_say("%s was refused: %s", sunder_record_text(reply, "task"),
                   sunder_record_text(reply, "message"));
}

static void take_reply(batch *self, const cJSON *reply, sunder_line line)
{
    const char *event = sunder_record_text(reply, "event");
    const size_t id = (size_t)sunder_record_number(reply, "id");
    if (event && strcmp(event, "progress") == 0) {
        show_progress(self, reply);
    } else if (sunder_record_text(reply, "status") && id < self->sizes.count) {
        self->workload.tasks--;
        self->workload.bytes -= self->sizes.items[id];
        self->sizes.items[id] = 0;
        report_result(self, reply, line);
    }
}

static void take_replies(batch *self)
{
    sunder_connection_exchange(self->channel);
    sunder_line line;
    cJSON *reply = NULL;
    while ((reply = sunder_connection_next(self->channel, &line))) {
        take_reply(self, reply, line);
        cJSON_Delete(reply);
    }
}

static bool service_is_stopping(const batch *self)
{
    sunder_line line;
    sunder_error error;
    cJSON *status = sunder_connection_ask(self->channel, sunder_request_command("status"),
                                          sunder_interrupted, &line, &error);
    const bool stopping = !cJSON_IsFalse(sunder_record_item(status, "closing"));
    cJSON_Delete(status);
    return stopping;
}

/* Returns false if the service stopped too soon, even if it answered every task on its way out. */
static bool send_all(batch *self, sunder_reader *reader)
{
    bool more = true;
    bool cancelled = false;
    while (!self->write_failure && (more || self->workload.tasks > 0)) {
        if (sunder_connection_is_over(self->channel))
            return false;
        if (sunder_interrupted() && !cancelled) {
            sunder_record_finish(&self->channel->output, sunder_request_command("cancel"));
            cancelled = true;
            more = false;
        } else if (more && !sunder_workload_is_full(self->workload, self->queue)) {
            more = send_next(self, reader);
            sunder_channel_flush(self->channel);
        } else {
            take_replies(self);
        }
        self->write_failure = sunder_write(&self->output);
    }
    return !self->cut_short || sunder_interrupted() || !service_is_stopping(self);
}

static sunder_exit conclude(const batch *self, bool complete)
{
    if (self->write_failure)
        return sunder_complain_of_write(self->write_failure);
    if (!complete) {
        sunder_say("the service stopped early; not every task was searched fully");
        return SUNDER_EXIT_TROUBLE;
    }
    if (sunder_interrupted()) {
        sunder_say("interrupted; tasks that had not been sent are not reported");
    } else if (self->accepted == 0) {
        sunder_say("no task could be submitted");
        return SUNDER_EXIT_TROUBLE;
    }
    return sunder_scoreboard_conclude(&self->scoreboard, &self->invocation->options);
}

/* Learns the size of the queue, and tries the options, so that a bad one is one usage error. */
static bool greet(batch *self, sunder_error *error)
{
    sunder_line line;
    cJSON *status = sunder_connection_ask(self->channel, sunder_request_command("status"),
                                          sunder_interrupted, &line, error);
    if (!status)
        return false;
    self->queue = (size_t)sunder_record_number(status, "queue");
    const sunder_service_policy policy = {.memory = (size_t)sunder_record_number(status, "memory")};
    cJSON_Delete(status);

    sunder_options options = self->invocation->options;
    for (size_t i = 0; i < self->invocation->given.count; i++) {
        const sunder_given_option given = self->invocation->given.items[i];
        if (sunder_option_is_per_task(given.option) &&
            !sunder_service_policy_set(given.option, &options, given.text, error))
            return false;
    }
    return sunder_service_policy_settle(&policy, &options, error);
}

static sunder_exit submit_tasks(const sunder_invocation *invocation, sunder_channel *channel)
{
    batch self = {
        .invocation = invocation, .channel = channel, .scoreboard.started_at = sunder_now()};
    sunder_error error;
    sunder_reader *reader = greet(&self, &error) ? sunder_open_tasks(invocation, &error) : NULL;
    if (!reader)
        return sunder_complain(&error);
    if (!invocation->options.quiet)
        self.progress = sunder_progress_open();
    const bool complete = send_all(&self, reader);
    sunder_reader_free(reader);
    sunder_progress_close(&self.progress);
    free(self.output.items);
    free(self.sizes.items);
    return conclude(&self, complete);
}

static bool check_usage(const sunder_invocation *invocation, sunder_error *error)
{
    if (!invocation->options.socket)
        return sunder_fail(error, "submit needs --socket PATH, as given to serve");
    return (invocation->operands.count > 0) != sunder_wants_control(&invocation->options) ||
           sunder_fail(error, "submit takes either TASKS... or any of --status, --cancel, "
                              "--cancel-all and --shutdown");
}

static sunder_exit submit(const sunder_invocation *invocation, sunder_world *world)
{
    (void)world;
    sunder_channel channel;
    sunder_error error;
    if (!check_usage(invocation, &error) ||
        !sunder_connection_open(&channel, invocation->options.socket, &error))
        return sunder_complain(&error);
    const sunder_exit status = invocation->operands.count > 0
                                   ? submit_tasks(invocation, &channel)
                                   : sunder_control(&channel, &invocation->options);
    sunder_connection_close(&channel);
    return status;
}

const sunder_command sunder_submit_command = {
    .name = "submit",
    .bit = SUNDER_SUBMIT,
    .operands = "[TASKS...]",
    .summary = "Send tasks to a running service, or ask for its status, or stop it",
    .example = "configs/examples --socket sunder.sock --timeout 5",
    .interruptible = true,
    .lead = submit,
};
