#include "cli/interrupt.h"

#include <signal.h>
#include <stddef.h>

static volatile sig_atomic_t interrupted;
static volatile sig_atomic_t checkpoint_requested;

static void note_interrupt(int number)
{
    (void)number;
    interrupted = 1;
}

static void note_checkpoint_request(int number)
{
    (void)number;
    checkpoint_requested = 1;
}

void sunder_catch_signals(void)
{
    /* Without SA_RESTART, so that Ctrl-C also ends a wait for standard input. */
    const struct sigaction action = {.sa_handler = note_interrupt};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    const struct sigaction request = {.sa_handler = note_checkpoint_request,
                                      .sa_flags = SA_RESTART};
    sigaction(SIGUSR1, &request, NULL);
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

bool sunder_interrupted(void)
{
    return interrupted;
}

bool sunder_take_checkpoint_request(void)
{
    if (!checkpoint_requested)
        return false;
    checkpoint_requested = 0;
    return true;
}
