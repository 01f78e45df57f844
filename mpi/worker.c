#include "mpi/worker.h"

#include <stdlib.h>

#include "base/clock.h"
#include "base/machine.h"
#include "mpi/assignment.h"
#include "mpi/shortlist.h"

#define REPORT_INTERVAL 0.1

struct sunder_worker {
    sunder_world *world;
    bool dismissed;
    uint64_t number; /* of the assignment; 0 while idle */
    sunder_assignment assignment;
    sunder_search *search;
    sunder_shortlist solutions; /* what misses its own best cannot be among the task's */
    sunder_report report;
    double reported_at;
    double cpu_at_start;
    sunder_buffer text; /* of the latest find */
};

sunder_worker *sunder_worker_new(sunder_world *world)
{
    sunder_worker *worker = SUNDER_NEW(sunder_worker, 1);
    worker->world = world;
    return worker;
}

void sunder_worker_tidy(sunder_worker *worker)
{
    if (worker->number || !worker->search)
        return;
    sunder_search_free(worker->search);
    worker->search = NULL;
    sunder_shortlist_release(&worker->solutions);
}

void sunder_worker_free(sunder_worker *worker)
{
    sunder_worker_tidy(worker);
    sunder_assignment_release(&worker->assignment);
    free(worker->text.items);
    free(worker);
}

static void tell_coordinator(sunder_worker *worker, sunder_buffer message)
{
    sunder_world_send(worker->world, 0, SUNDER_TO_COORDINATOR, message);
}

static void send_report(sunder_worker *worker)
{
    worker->report.cpu_seconds = sunder_cpu_time() - worker->cpu_at_start;
    worker->report.peak_memory = sunder_peak_memory();
    worker->reported_at = sunder_now();
    sunder_buffer message = sunder_message_begin(SUNDER_REPORT, worker->number);
    sunder_buffer_add(&message, &worker->report, sizeof worker->report);
    tell_coordinator(worker, message);
}

static void end_assignment(sunder_worker *worker)
{
    worker->report.last = true;
    send_report(worker);
    worker->number = 0;
}

static sunder_cost order_bound(const sunder_worker *worker)
{
    const sunder_cost own = sunder_shortlist_bound(&worker->solutions);
    return SUNDER_MIN(own, worker->assignment.limits.order);
}

static bool hear_find(void *context, const sunder_find *find)
{
    sunder_worker *worker = context;
    const bool solves = find->passed == worker->assignment.problem.examples.count;
    if (solves && find->order > order_bound(worker))
        return true;

    const sunder_merit merit = {find->passed, find->order, find->cost};
    worker->text.count = 0;
    sunder_term_print(&worker->text, find->program);
    if (!solves || sunder_shortlist_offer(&worker->solutions, merit, worker->text.items,
                                          sunder_world_rank(worker->world))) {
        sunder_buffer message = sunder_message_begin(SUNDER_FOUND, worker->number);
        sunder_buffer_add(&message, &merit, sizeof merit);
        sunder_pack_string(&message, worker->text.items);
        tell_coordinator(worker, message);
    }
    return order_bound(worker) >= 0;
}

static void begin_assignment(sunder_worker *worker, sunder_message *message)
{
    sunder_worker_tidy(worker);
    sunder_peak_memory_reset();
    worker->number = message->assignment;
    worker->cpu_at_start = sunder_cpu_time();
    worker->reported_at = sunder_now();

    sunder_assignment *assignment = &worker->assignment;
    sunder_assignment_unpack(assignment, &message->payload);
    assignment->problem.listener = hear_find;
    assignment->problem.context = worker;
    worker->solutions.wanted = assignment->problem.settings.solutions;
    worker->report = (sunder_report){.position = assignment->share.from};

    sunder_error error;
    worker->search = sunder_search_new(&assignment->problem, &assignment->share, &error);
    if (worker->search)
        return;
    sunder_buffer failure = sunder_message_begin(SUNDER_FAILED, worker->number);
    sunder_pack_string(&failure, error.message);
    tell_coordinator(worker, failure);
    end_assignment(worker);
}

static void obey(sunder_worker *worker, sunder_message *message)
{
    const bool current = message->assignment == worker->number;
    if (message->kind == SUNDER_DISMISS)
        worker->dismissed = true;
    else if (message->kind == SUNDER_ASSIGN)
        begin_assignment(worker, message);
    else if (message->kind == SUNDER_STOP && current)
        end_assignment(worker);
    else if (message->kind == SUNDER_RELIMIT && current)
        sunder_unpack_bytes(&message->payload, &worker->assignment.limits, sizeof(sunder_limits));
}

/* Returns false while it waits for leave to generate more programs. */
static bool search_a_moment(sunder_worker *worker)
{
    sunder_report *report = &worker->report;
    const uint64_t limit = worker->assignment.limits.programs;
    const uint32_t added_before = report->position.added_count;
    if (report->programs == limit)
        return false;

    report->state = sunder_search_step(worker->search, limit - report->programs);
    report->programs = sunder_search_programs(worker->search);
    report->floor = sunder_search_floor(worker->search);
    report->position = sunder_search_position(worker->search);

    if (report->state != SUNDER_SEARCH_RUNNING || report->floor > order_bound(worker))
        end_assignment(worker);
    else if (report->programs == limit || report->position.added_count != added_before ||
             sunder_now() - worker->reported_at >= REPORT_INTERVAL)
        send_report(worker);
    return true;
}

bool sunder_worker_step(sunder_worker *worker)
{
    bool heard = false;
    sunder_message message;
    while (!worker->dismissed &&
           sunder_message_receive(worker->world, SUNDER_TO_WORKER, &message)) {
        obey(worker, &message);
        heard = true;
    }
    return (worker->number && search_a_moment(worker)) || heard;
}

void sunder_worker_serve(sunder_world *world)
{
    sunder_worker *worker = sunder_worker_new(world);
    double idle_since = sunder_now();
    while (!worker->dismissed) {
        if (sunder_worker_step(worker)) {
            sunder_worker_tidy(worker);
            idle_since = sunder_now();
        } else {
            sunder_nap(idle_since);
        }
    }
    sunder_worker_free(worker);
}
