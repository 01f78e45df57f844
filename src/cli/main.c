#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

#include "cli/command.h"
#include "cli/interrupt.h"
#include "cli/output.h"
#include "cli/plugins.h"
#include "cli/scarcity.h"
#include "mpi/startup.h"

static sunder_exit inform(const sunder_invocation *invocation)
{
    sunder_buffer text = {0};
    if (invocation->options.help)
        sunder_help_print(&text, invocation->command);
    else
        sunder_buffer_text(&text, "sunder " SUNDER_VERSION "\n");
    return sunder_print(&text);
}

static sunder_exit refuse(const sunder_command *command, const sunder_error *error)
{
    const sunder_exit status = sunder_complain(error);
    fprintf(stderr, "Try 'sunder %s%s--help'.\n", command ? command->name : "", command ? " " : "");
    return status;
}

/* Every rank has the same command line, and so takes the same path. Rank 0 speaks for all. */
static sunder_exit carry_out(const sunder_invocation *invocation, const sunder_error *usage_error,
                             sunder_world *world)
{
    const sunder_command *command = invocation->command;
    const bool leading = sunder_world_rank(world) == 0;
    if (usage_error)
        return leading ? refuse(command, usage_error) : SUNDER_EXIT_DONE;
    if (!command || invocation->options.help || invocation->options.version)
        return leading ? inform(invocation) : SUNDER_EXIT_DONE;
    sunder_error error;
    if (!sunder_load_plugins(invocation, world, &error))
        return leading ? sunder_complain(&error) : SUNDER_EXIT_DONE;
    if (leading) {
        if (invocation->notice && !invocation->options.quiet)
            sunder_say("%s", invocation->notice);
        return command->lead(invocation, world);
    }
    if (command->follow)
        command->follow(world);
    return SUNDER_EXIT_DONE;
}

static sunder_exit carry_out_in_world(const sunder_invocation *invocation,
                                      const sunder_error *usage_error)
{
    /* Shares never talk to each other, so a launcher may start a different one in each copy. */
    const bool alone = !usage_error && invocation->options.settings.shares > 0;
    sunder_error error;
    sunder_world *world = alone ? sunder_world_alone() : sunder_world_open(&error);
    if (!world)
        return sunder_complain(&error);
    const sunder_exit status = carry_out(invocation, usage_error, world);
    sunder_world_close(world, (int)status);
    return status;
}

static int run(int count, char **words)
{
    sunder_invocation invocation;
    sunder_error error;
    const bool parsed = sunder_invocation_parse(&invocation, count, words, &error);
    if (invocation.command && invocation.command->interruptible)
        sunder_catch_signals();
    const sunder_exit status = carry_out_in_world(&invocation, parsed ? NULL : &error);
    sunder_invocation_release(&invocation);
    return (int)status;
}

/* Or else a file of results could get the number of a closed stream, and all that is printed to it.
 * Each is opened the wrong way round, so that using it still fails. */
static void occupy_closed_streams(void)
{
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0)
            open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
}

int main(int count, char **words)
{
    occupy_closed_streams();
    return sunder_run_despite_scarcity(run, count, words);
}
