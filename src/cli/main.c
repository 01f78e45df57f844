#include <stdlib.h>

#include "cli/command.h"
#include "cli/interrupt.h"
#include "cli/output.h"

static bool asks_for_information(const sunder_invocation *invocation)
{
    return invocation->options.help || invocation->options.version;
}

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
    sunder_say("%s\nTry 'sunder %s%s--help'.", error->message, command ? command->name : "",
               command ? " " : "");
    return SUNDER_EXIT_TROUBLE;
}

/* Every rank has the same command line, and so takes the same path. Rank 0 speaks for all. */
static sunder_exit carry_out(sunder_invocation *invocation, bool parsed, sunder_world *world,
                             sunder_error *error)
{
    const sunder_command *command = invocation->command;
    const bool leading = sunder_world_rank(world) == 0;
    if (parsed && asks_for_information(invocation))
        return leading ? inform(invocation) : SUNDER_EXIT_DONE;

    const char *notice = NULL;
    if (!parsed ||
        !sunder_options_settle(&invocation->options, sunder_world_memory(world), &notice, error))
        return leading ? refuse(command, error) : SUNDER_EXIT_DONE;

    if (leading) {
        if (notice && !invocation->options.quiet)
            sunder_say("%s", notice);
        return command->lead(invocation, world);
    }
    if (command->follow)
        command->follow(world);
    return SUNDER_EXIT_DONE;
}

int main(int count, char **words)
{
    sunder_invocation invocation;
    sunder_error usage_error;
    const bool parsed = sunder_invocation_parse(&invocation, count, words, &usage_error);
    if (invocation.command && invocation.command->interruptible)
        sunder_catch_signals();

    sunder_error error;
    sunder_world *world = sunder_world_open(&error);
    const sunder_exit status =
        world ? carry_out(&invocation, parsed, world, &usage_error) : sunder_complain(&error);
    if (world)
        sunder_world_close(world);
    free(invocation.operands.items);
    return (int)status;
}
