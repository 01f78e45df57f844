/* Prints the completion for bash, from the tables of commands and options. */
#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "cli/command.h"

/* Bash makes three words of --name=value. Names of files are left to its own completion. */
static const char opening[] = "# Completion for sunder(1).\n"
                              "# shellcheck shell=bash\n"
                              "_sunder() {\n"
                              "    local word=${COMP_WORDS[COMP_CWORD]} "
                              "before=${COMP_WORDS[COMP_CWORD - 1]} words='' files=''\n"
                              "    if [[ $word == = ]]; then\n"
                              "        word=''\n"
                              "    elif [[ $before == = ]]; then\n"
                              "        before=${COMP_WORDS[COMP_CWORD - 2]}\n"
                              "    fi\n"
                              "    case $COMP_CWORD,${COMP_WORDS[1]},$before,$word in";

static const char closing[] = "    *) files=yes ;;\n"
                              "    esac\n"
                              "    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$word\")\n"
                              "    [[ -z $files ]] || compopt -o default 2>/dev/null || true\n"
                              "}\n"
                              "complete -F _sunder sunder";

/* In a placeholder such as "uniform|random|FILE", those in lower case stand for themselves. */
static void print_literals(const char *placeholder)
{
    for (const char *next = placeholder; *next; next += *next == '|') {
        const int length = (int)strcspn(next, "|");
        if (islower((unsigned char)*next))
            printf(" %.*s", length, next);
        next += length;
    }
}

static void print_values(const sunder_option *option)
{
    printf("    *,--%s,*) words='", option->name);
    for (const char *const *choice = option->choices; choice && *choice; choice++)
        printf(" %s", *choice);
    print_literals(option->placeholder);
    if (option->offset == offsetof(sunder_options, settings.dsl))
        fputs(" " SUNDER_DSL_NAMES, stdout);
    const bool files = option->kind == SUNDER_OPTION_SOURCE ||
                       option->kind == SUNDER_OPTION_PLUGIN || strstr(option->placeholder, "PATH");
    printf("'%s ;;\n", files ? " files=yes" : "");
}

static void print_options(const sunder_command *command)
{
    printf("    *,%s,*,-*) words='", command->name);
    for (size_t i = 0; i < sunder_option_count; i++)
        if (sunder_option_table[i].commands & command->bit)
            printf(" --%s", sunder_option_table[i].name);
    puts("' ;;");
}

int main(void)
{
    puts(opening);
    fputs("    1,*) words='--help --version", stdout);
    for (const sunder_command *const *command = sunder_commands; *command; command++)
        printf(" %s", (*command)->name);
    puts("' ;;");
    for (size_t i = 0; i < sunder_option_count; i++)
        if (sunder_option_table[i].placeholder)
            print_values(&sunder_option_table[i]);
    for (const sunder_command *const *command = sunder_commands; *command; command++)
        print_options(*command);
    puts(closing);
    return fflush(stdout) != 0 || ferror(stdout);
}
