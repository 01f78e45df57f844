/* sunder serve: keeps the ranks running, and solves the tasks that clients send. */
#include "cli/interrupt.h"
#include "cli/output.h"
#include "cli/sources.h"
#include "mpi/worker.h"
#include "service/loop.h"

/* Some defaults depend on other options, which a request may set. */
static sunder_options unsettled_options(const sunder_invocation *invocation)
{
    sunder_options options = sunder_options_initial(SUNDER_SERVE);
    sunder_error never;
    for (size_t i = 0; i < invocation->given.count; i++)
        sunder_option_set(invocation->given.items[i].option, &options,
                          invocation->given.items[i].text, &never);
    return options;
}

static sunder_exit run(sunder_service *service, const sunder_options *options)
{
    sunder_listener listener = {.descriptor = -1};
    sunder_error error;
    if (!sunder_check_sources(&options->settings, &error) ||
        (options->socket && !sunder_listener_open(&listener, options->socket, &error)))
        return sunder_complain(&error);
    if (options->socket && !options->quiet)
        sunder_say("listening on %s with %d rank%s", options->socket, service->ranks,
                   service->ranks == 1 ? "" : "s");
    const int failure = sunder_service_run(service, &listener, sunder_interrupted);
    return failure ? sunder_complain_of_write(failure) : SUNDER_EXIT_DONE;
}

static sunder_exit serve(const sunder_invocation *invocation, sunder_world *world)
{
    const sunder_options options = unsettled_options(invocation);
    sunder_service service = sunder_service_open(world, &options, sunder_warn);
    const sunder_exit status = run(&service, &options);
    sunder_service_close(&service);
    return status;
}

const sunder_command sunder_serve_command = {
    .name = "serve",
    .bit = SUNDER_SERVE,
    .summary = "Keep the ranks running, and solve tasks from standard input or a socket",
    .example = "--socket sunder.sock --timeout 10",
    .interruptible = true,
    .lead = serve,
    .follow = sunder_worker_serve,
};
