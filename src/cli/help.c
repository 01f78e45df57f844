#include "cli/command.h"

static void print_commands(sunder_buffer *out)
{
    sunder_buffer_text(out, "Usage: [mpirun] sunder COMMAND [OPTION...]\n\n"
                            "Finds programs from examples, on one core or on a cluster.\n\n"
                            "Commands:\n");
    for (const sunder_command *const *command = sunder_commands; *command; command++)
        sunder_buffer_format(out, "  %-14s%s\n", (*command)->name, (*command)->summary);
    sunder_buffer_text(out, "\n'sunder COMMAND --help' lists a command's options.\n");
}

static void print_option(sunder_buffer *out, const sunder_option *option)
{
    sunder_buffer_format(out, "  --%s%s", option->name, option->placeholder ? " " : "");
    if (option->choices)
        sunder_option_print_choices(out, option);
    else if (option->placeholder)
        sunder_buffer_text(out, option->placeholder);
    sunder_buffer_format(out, "\n      %s", option->help);
    if (option->initial)
        sunder_buffer_format(out, " (default: %s)", option->initial);
    sunder_buffer_text(out, "\n");
}

void sunder_help_print(sunder_buffer *out, const sunder_command *command)
{
    if (!command) {
        print_commands(out);
        return;
    }
    sunder_buffer_format(out, "Usage: sunder %s [OPTION...]%s%s\n\n%s.\n\nOptions:\n",
                         command->name, command->operands ? " " : "",
                         command->operands ? command->operands : "", command->summary);
    for (size_t i = 0; i < sunder_option_count; i++)
        if (sunder_option_table[i].commands & command->bit)
            print_option(out, &sunder_option_table[i]);
    sunder_buffer_format(out, "\nExample:\n  sunder %s %s\n", command->name, command->example);
}
