/* One task through the command's coordinator, on one rank or on many. */
#include <math.h>
#include <stdlib.h>

#include "api/c_locale.h"
#include "api/solver.h"
#include "base/clock.h"
#include "mpi/coordinator.h"
#include "mpi/preparation.h"
#include "mpi/worker.h"
#include "task/completions.h"
#include "task/record.h"

typedef struct attempt {
    sunder_options options;
    sunder_cancel *cancel;
    void *context;
    locale_t hosts_locale;
    sunder_outcome *outcome; /* NULL after an error */
    sunder_error *error;
} attempt;

static void on_finished(void *ticket, const sunder_task *task, const sunder_result *result)
{
    attempt *self = ticket;
    if (result->status == SUNDER_ERROR) {
        sunder_fail(self->error, "%s", result->message);
        return;
    }
    cJSON *record = sunder_record_of_task(task->name, task, result);
    sunder_options_record(&self->options, SUNDER_SOLVE, record);
    sunder_buffer line = {0};
    sunder_record_finish(&line, record);
    self->outcome = sunder_outcome_new(line.items);
    free(line.items);
}

static bool is_cancelled(const attempt *self)
{
    if (!self->cancel)
        return false;
    locale_t ours = uselocale(self->hosts_locale);
    const bool cancelled = self->cancel(self->context);
    uselocale(ours);
    return cancelled;
}

static sunder_task *read_task(const attempt *self, const sunder_solver *solver,
                              const sunder_world *world)
{
    const sunder_settings *settings = &self->options.settings;
    SUNDER_ALLOW(settings->timeout,
                 sunder_memory_for_reading(settings, sunder_world_memory(world)));
    const double started_at = sunder_now();
    sunder_task *task = sunder_solver_task(solver, self->error);
    const char *proposals = self->options.proposals;
    if (!task || (proposals && !sunder_task_read_completions(task, proposals, self->error))) {
        sunder_task_free(task);
        return NULL;
    }
    task->reading_seconds = sunder_now() - started_at;
    return task;
}

static void search(attempt *self, sunder_task *task, sunder_coordinator *coordinator)
{
    sunder_coordinator_submit(coordinator, task, &self->options.settings, self);
    while (sunder_coordinator_unfinished(coordinator) > 0 && !is_cancelled(self))
        sunder_coordinator_step(coordinator);
    sunder_coordinator_interrupt(coordinator);
    while (sunder_coordinator_unfinished(coordinator) > 0)
        sunder_coordinator_step(coordinator);
}

/* To a worker that has been dismissed: whether there is an outcome, then its record or the error.
 */
static void announce(const attempt *self, sunder_world *world, int rank)
{
    sunder_buffer news = {0};
    sunder_pack_word(&news, self->outcome != NULL);
    sunder_pack_string(&news,
                       self->outcome ? sunder_outcome_record(self->outcome) : self->error->message);
    sunder_world_send(world, rank, SUNDER_TO_WORKER, news);
}

static void lead(attempt *self, const sunder_solver *solver, sunder_world *world)
{
    const sunder_coordinator_setup setup = {
        .finished = on_finished,
        /* Only aborting the host program could end a job that has lost a rank. */
        .stall_seconds = HUGE_VAL,
        .workshop = solver->workshop,
    };
    sunder_coordinator *coordinator = sunder_coordinator_new(world, &setup);
    const char *notice = NULL;
    sunder_task *task = sunder_options_settle(&self->options, &notice, self->error)
                            ? read_task(self, solver, world)
                            : NULL;
    if (task)
        search(self, task, coordinator);
    sunder_coordinator_free(coordinator);
    for (int rank = 1; rank < sunder_world_size(world); rank++)
        announce(self, world, rank);
}

static void follow(attempt *self, sunder_world *world)
{
    sunder_worker_serve(world);
    const double since = sunder_now();
    int sender = 0;
    sunder_cursor news;
    while (!sunder_world_receive(world, SUNDER_TO_WORKER, &sender, &news))
        sunder_nap(since);
    if (sunder_unpack_word(&news))
        self->outcome = sunder_outcome_new(sunder_unpack_string(&news));
    else
        sunder_fail(self->error, "%s", sunder_unpack_string(&news));
}

sunder_outcome *sunder_private_solve(const sunder_solver *solver, sunder_transport *transport,
                                     sunder_cancel *cancel, void *context, sunder_error *error)
{
    SUNDER_USE_C_LOCALE;
    attempt self = {solver->options, cancel, context, hosts_locale, .error = error};
    sunder_world *world = sunder_world_new(transport, SUNDER_GUEST);
    if (sunder_world_rank(world) == 0)
        lead(&self, solver, world);
    else
        follow(&self, world);
    sunder_world_free(world);
    return self.outcome;
}

sunder_outcome *sunder_solver_solve(const sunder_solver *solver, sunder_cancel *cancel,
                                    void *context, sunder_error *error)
{
    return sunder_private_solve(solver, NULL, cancel, context, error);
}
