/* What a command is, and the command line that calls for one. */
#pragma once

#include "mpi/world.h"
#include "options/options.h"

typedef enum sunder_exit {
    SUNDER_EXIT_DONE,
    SUNDER_EXIT_NO_ANSWER, /* an unsolved task under --require-solved, or an undefined program */
    SUNDER_EXIT_TROUBLE,   /* bad usage, nothing to read, or nowhere to write */
} sunder_exit;

typedef struct sunder_given_option {
    const sunder_option *option;
    const char *text; /* NULL if it takes no value */
} sunder_given_option;

typedef struct sunder_invocation {
    const struct sunder_command *command; /* NULL if none was named */
    sunder_options options;
    SUNDER_VECTOR(const char *) operands;
    SUNDER_VECTOR(sunder_given_option) given; /* the options as they were written */
    const char *notice;                       /* see sunder_options_settle */
} sunder_invocation;

typedef struct sunder_command {
    const char *name;
    unsigned bit;         /* as in sunder_option.commands */
    const char *operands; /* for help; NULL if it takes none, [IN BRACKETS] if it needs none */
    const char *summary;
    const char *example;
    bool interruptible; /* asks sunder_interrupted, rather than dying of a signal */
    sunder_exit (*lead)(const sunder_invocation *invocation, sunder_world *world); /* on rank 0 */
    void (*follow)(sunder_world *world); /* on the others; NULL if they have nothing to do */
} sunder_command;

extern const sunder_command sunder_solve_command;
extern const sunder_command sunder_run_command;
extern const sunder_command sunder_grammar_command;
extern const sunder_command sunder_enumerate_command;
extern const sunder_command sunder_split_command;
extern const sunder_command sunder_redundancies_command;
extern const sunder_command sunder_generate_command;
extern const sunder_command sunder_merge_command;
extern const sunder_command sunder_serve_command;
extern const sunder_command sunder_submit_command;
extern const sunder_command sunder_train_command;
extern const sunder_command sunder_propose_command;

/* Ended by NULL. */
extern const sunder_command *const sunder_commands[];

/* Borrows the words. Release the invocation even after a failure. */
bool sunder_invocation_parse(sunder_invocation *invocation, int count, char **words,
                             sunder_error *error);
void sunder_invocation_release(sunder_invocation *invocation);
/* Whether the command line names the option. */
bool sunder_invocation_gives(const sunder_invocation *invocation, const char *name);

/* Appends the help for a command or, given NULL, the list of commands. */
void sunder_help_print(sunder_buffer *out, const sunder_command *command);
