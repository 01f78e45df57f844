/* Prints the man page, from the tables of commands and options. */
#include <stdio.h>
#include <stdlib.h>

#include "cli/command.h"

/* So that it stays as it was written: roff has other uses for these, or prints them otherwise. */
static void print_text(const char *text)
{
    fputs("\\&", stdout);
    for (; *text; text++) {
        if (*text == '-')
            fputs("\\-", stdout);
        else if (*text == '\\')
            fputs("\\e", stdout);
        else if (*text == '\'')
            fputs("\\(aq", stdout);
        else
            putchar(*text);
    }
}

static void print_command(const sunder_command *command)
{
    printf(".TP\n\\fBsunder %s\\fR [OPTION...] ", command->name);
    print_text(command->operands ? command->operands : "");
    putchar('\n');
    print_text(command->summary);
    puts(".");
}

static void print_option(const sunder_option *option)
{
    fputs(".TP\n\\fB\\-\\-", stdout);
    print_text(option->name);
    sunder_buffer value = {0};
    if (option->choices)
        sunder_option_print_choices(&value, option);
    else
        sunder_buffer_text(&value, option->placeholder ? option->placeholder : "");
    fputs("\\fR \\fI", stdout);
    print_text(value.items);
    free(value.items);
    puts("\\fR");

    print_text(option->help);
    if (option->initial) {
        fputs(" (default: ", stdout);
        print_text(option->initial);
        putchar(')');
    }
    const char *separator = "\n.br\nFor: ";
    for (const sunder_command *const *command = sunder_commands; *command; command++) {
        if (option->commands & (*command)->bit) {
            printf("%s%s", separator, (*command)->name);
            separator = ", ";
        }
    }
    putchar('\n');
}

static void print_example(const sunder_command *command)
{
    printf("sunder %s ", command->name);
    print_text(command->example);
    putchar('\n');
}

int main(void)
{
    puts(
        ".TH SUNDER 1 \"\" \"Sunder " SUNDER_VERSION "\"\n.nh\n.ad l\n"
        ".SH NAME\nsunder \\- find programs from examples\n"
        ".SH SYNOPSIS\n[\\fBmpirun\\fR] \\fBsunder\\fR COMMAND [OPTION...] [OPERAND...]\n"
        ".SH DESCRIPTION\n"
        "Sunder searches a language for a program that fits input-output examples, on one core "
        "or on every rank of an MPI job.\nA task is a SyGuS file, a partly filled table, or JSON "
        "such as:\n.PP\n.EX\n{\"examples\": [{\"inputs\": [[2, 3, 4]], \"output\": [2, 4]}]}\n.EE\n"
        ".SH COMMANDS");
    for (const sunder_command *const *command = sunder_commands; *command; command++)
        print_command(*command);
    puts(".SH OPTIONS");
    for (size_t i = 0; i < sunder_option_count; i++)
        print_option(&sunder_option_table[i]);
    puts(".SH EXIT STATUS\n"
         ".TP\n0\nThe run completed, whether or not its tasks were solved.\n"
         ".TP\n1\nA task is unsolved under \\fB\\-\\-require\\-solved\\fR, the program given to "
         "\\fBrun\\fR is undefined, or \\fBpropose\\fR did only part of its work.\n"
         ".TP\n2\nBad usage, nothing to read, or nowhere to write.\n"
         ".SH EXAMPLES\n.EX");
    for (const sunder_command *const *command = sunder_commands; *command; command++)
        print_example(*command);
    puts(".EE\n.SH SEE ALSO\n.BR mpirun (1),\n.BR srun (1)");
    return fflush(stdout) != 0 || ferror(stdout);
}
