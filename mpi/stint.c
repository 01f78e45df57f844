#include "mpi/stint.h"

#include <malloc.h>
#include <stdlib.h>

#include "base/allowance.h"
#include "base/clock.h"
#include "base/machine.h"

#define REPORT_INTERVAL 0.1
/* After a search this long, the holes that it leaves in the heap are worth giving back. */
#define TRIM_SECONDS 0.1

sunder_meter sunder_meter_now(void)
{
    return (sunder_meter){sunder_now(), sunder_cpu_time()};
}

static void tell_coordinator(sunder_stint *stint, sunder_buffer message)
{
    sunder_world_send(stint->world, 0, SUNDER_TO_COORDINATOR, message);
}

static void send_report(sunder_stint *stint)
{
    stint->report.peak_memory = sunder_peak_memory();
    stint->reported_at = sunder_now();
    sunder_buffer message = sunder_message_begin(SUNDER_REPORT, stint->number);
    sunder_buffer_add(&message, &stint->report, sizeof stint->report);
    tell_coordinator(stint, message);
}

void sunder_stint_keep_in_touch(sunder_stint *stint, double now)
{
    if (stint->number && now - stint->reported_at >= REPORT_INTERVAL)
        send_report(stint);
}

void sunder_stint_end(sunder_stint *stint)
{
    stint->report.last = true;
    send_report(stint);
    stint->number = 0;
}

static sunder_cost order_bound(const sunder_stint *stint)
{
    const sunder_cost own = sunder_shortlist_bound(&stint->solutions);
    return SUNDER_MIN(own, stint->assignment.limits.order);
}

static bool hear_find(void *context, const sunder_find *find)
{
    sunder_stint *stint = context;
    const bool solves = find->solution;
    if (solves && find->order > order_bound(stint))
        return true;

    const sunder_merit merit = {find->passed, find->order, find->cost, find->gaps, solves};
    stint->text.count = 0;
    sunder_term_print(&stint->text, find->program);
    if (!solves || sunder_shortlist_offer(&stint->solutions, merit, stint->text.items,
                                          sunder_world_rank(stint->world))) {
        sunder_buffer message = sunder_message_begin(SUNDER_FOUND, stint->number);
        sunder_buffer_add(&message, &merit, sizeof merit);
        sunder_pack_string(&message, stint->text.items);
        tell_coordinator(stint, message);
    }
    return order_bound(stint) >= 0;
}

void sunder_stint_begin(sunder_stint *stint, sunder_message *message, sunder_shelf *shelf)
{
    sunder_assignment *assignment = &stint->assignment;
    sunder_assignment_unpack(assignment, &message->payload, shelf);
    assignment->problem.listener = hear_find;
    assignment->problem.context = stint;
    stint->number = message->assignment;
    stint->reported_at = sunder_now();
    stint->solutions.wanted = assignment->problem.settings.solutions;
    stint->report = (sunder_report){.position = assignment->share.from};
}

static bool start_search(sunder_stint *stint)
{
    sunder_error error;
    stint->search = sunder_search_new(&stint->assignment.problem, &stint->assignment.share, &error);
    if (stint->search)
        return true;
    sunder_buffer failure = sunder_message_begin(SUNDER_FAILED, stint->number);
    sunder_pack_string(&failure, error.message);
    tell_coordinator(stint, failure);
    sunder_stint_end(stint);
    return false;
}

bool sunder_stint_can_step(const sunder_stint *stint)
{
    return stint->number && stint->report.programs < stint->assignment.limits.programs;
}

static void charge(sunder_report *report, sunder_meter *meter)
{
    const sunder_meter now = sunder_meter_now();
    report->seconds += now.wall - meter->wall;
    report->cpu_seconds += now.cpu - meter->cpu;
    *meter = now;
}

/* Whether the coordinator has something to decide. */
static bool is_news(const sunder_report *report, const sunder_report *before,
                    const sunder_limits *limits)
{
    return report->programs == limits->programs ||
           report->position.added_count != before->position.added_count ||
           report->position.boxed != before->position.boxed ||
           (before->seconds < limits->seconds && report->seconds >= limits->seconds);
}

void sunder_stint_step(sunder_stint *stint, sunder_meter *meter)
{
    const sunder_limits *limits = &stint->assignment.limits;
    SUNDER_ALLOW(limits->deadline - stint->report.seconds, 0); /* for scouts that set out */
    if (!stint->search && !start_search(stint))
        return;
    const sunder_report before = stint->report;
    sunder_report *report = &stint->report;
    report->state = sunder_search_step(stint->search, limits->programs - report->programs);
    report->programs = sunder_search_programs(stint->search);
    report->floor = sunder_search_floor(stint->search);
    report->position = sunder_search_position(stint->search);
    charge(report, meter);

    if (report->state != SUNDER_SEARCH_RUNNING || report->floor > order_bound(stint))
        sunder_stint_end(stint);
    else if (is_news(report, &before, limits))
        send_report(stint);
}

bool sunder_stint_tidy(sunder_stint *stint)
{
    if (stint->number || !stint->search)
        return false;
    sunder_search_free(stint->search);
    stint->search = NULL;
    sunder_shortlist_release(&stint->solutions);
    if (stint->report.cpu_seconds > TRIM_SECONDS)
        malloc_trim(0);
    return true;
}

void sunder_stint_release(sunder_stint *stint)
{
    stint->number = 0;
    sunder_stint_tidy(stint);
    sunder_assignment_release(&stint->assignment);
    free(stint->text.items);
}
