#include "cli/command.h"

#include <ctype.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>

const sunder_command *const sunder_commands[] = {
    &sunder_solve_command,
    &sunder_run_command,
    &sunder_grammar_command,
    &sunder_enumerate_command,
    &sunder_split_command,
    &sunder_redundancies_command,
    &sunder_generate_command,
    &sunder_merge_command,
    &sunder_serve_command,
    &sunder_submit_command,
    &sunder_train_command,
    &sunder_propose_command,
    NULL,
};

static const sunder_command *find_command(const char *name)
{
    const sunder_command *const *command = sunder_commands;
    while (*command && strcmp((*command)->name, name) != 0)
        command++;
    return *command;
}

static struct option *new_getopt_table(void)
{
    struct option *table = SUNDER_NEW(struct option, sunder_option_count + 1);
    for (size_t i = 0; i < sunder_option_count; i++) {
        table[i].name = sunder_option_table[i].name;
        table[i].has_arg = sunder_option_table[i].placeholder ? required_argument : no_argument;
    }
    return table;
}

/* "-" is standard input, and "-3" is a number. */
static bool is_option(const char *word)
{
    return word[0] == '-' && word[1] && !isdigit((unsigned char)word[1]);
}

/* By its whole name: getopt_long would take abbreviations, which a new option can break. */
static const sunder_option *option_named_by(const char *word)
{
    const char *name = strcmp(word, "-h") == 0 ? "--help" : word;
    return name[1] == '-' ? sunder_option_find(name + 2, strcspn(name + 2, "=")) : NULL;
}

static bool parse_option(sunder_invocation *invocation, int count, char **words,
                         const struct option *table, sunder_error *error)
{
    const sunder_command *command = invocation->command;
    const sunder_option *option = option_named_by(words[optind]);
    if (!option)
        return sunder_fail(error, "unknown option '%s'", words[optind]);
    if (command && !(option->commands & command->bit))
        return sunder_fail(error, "%s does not take --%s", command->name, option->name);
    switch (getopt_long(count, words, "+:h", table, NULL)) {
    case ':':
        return sunder_fail(error, "--%s needs a value", option->name);
    case '?':
        return sunder_fail(error, "--%s takes no value", option->name);
    default:
        SUNDER_PUSH(&invocation->given, (sunder_given_option){option, optarg});
        return sunder_option_set(option, &invocation->options, optarg, error);
    }
}

/* The first word is skipped, as getopt_long has it. */
static bool parse_words(sunder_invocation *invocation, int count, char **words, sunder_error *error)
{
    struct option *table = new_getopt_table();
    bool parsed = true;
    bool only_operands = false;
    while (parsed && optind < count) {
        if (only_operands || !is_option(words[optind])) {
            SUNDER_PUSH(&invocation->operands, words[optind++]);
        } else if (strcmp(words[optind], "--") == 0) {
            only_operands = true;
            optind++;
        } else {
            parsed = parse_option(invocation, count, words, table, error);
        }
    }
    free(table);
    return parsed;
}

static bool check_operands(const sunder_invocation *invocation, sunder_error *error)
{
    const sunder_command *command = invocation->command;
    if (!command)
        return sunder_fail(error, "name a command first, as in 'sunder solve TASKS'");
    if (command->operands && *command->operands != '[' && invocation->operands.count == 0)
        return sunder_fail(error, "%s needs %s", command->name, command->operands);
    if (!command->operands && invocation->operands.count > 0)
        return sunder_fail(error, "%s takes only options, not '%s'", command->name,
                           invocation->operands.items[0]);
    return true;
}

bool sunder_invocation_parse(sunder_invocation *invocation, int count, char **words,
                             sunder_error *error)
{
    *invocation = (sunder_invocation){0};
    if (count > 1 && !is_option(words[1])) {
        invocation->command = find_command(words[1]);
        if (!invocation->command)
            return sunder_fail(error, "unknown command '%s'", words[1]);
        invocation->options = sunder_options_initial(invocation->command->bit);
        count--;
        words++;
    }
    if (!parse_words(invocation, count, words, error))
        return false;
    if (invocation->options.help || invocation->options.version)
        return true;
    return check_operands(invocation, error) &&
           sunder_options_settle(&invocation->options, &invocation->notice, error);
}

void sunder_invocation_release(sunder_invocation *invocation)
{
    free(invocation->operands.items);
    free(invocation->given.items);
}

bool sunder_invocation_gives(const sunder_invocation *invocation, const char *name)
{
    for (size_t i = 0; i < invocation->given.count; i++)
        if (strcmp(invocation->given.items[i].option->name, name) == 0)
            return true;
    return false;
}
