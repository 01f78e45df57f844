/* What a user asks for. */
#pragma once

#include "grammar/grammar.h"
#include "lang/dsl.h"
#include "task/sketches.h"

typedef struct sunder_example {
    const sunder_value *inputs;
    sunder_value output;
} sunder_example;

typedef struct sunder_examples {
    const sunder_type *type; /* inputs -> output, without variables */
    const sunder_example *items;
    uint32_t count;
    /* Items after those, with inputs only: a sample of what the program is wanted for. */
    uint32_t open_count;
} sunder_examples;

/* See completions.h. */
typedef struct sunder_completions {
    const char *const *texts;
    uint32_t count;
} sunder_completions;

typedef struct sunder_task {
    const char *name;
    const char *dsl;      /* NULL unless the task names one */
    const char *solution; /* a program to learn from, or NULL; no search may read it */
    sunder_sketches sketches;
    sunder_examples examples;
    sunder_examples tests;   /* held out: scored, never searched on */
    sunder_grammar *grammar; /* its own, in place of a DSL; else NULL */
    bool grammar_is_open; /* it allows more programs than `grammar` holds, such as any constant */
    struct {
        const char *heading; /* the function's name, parameters and sort; NULL in other tasks */
        const char *source;  /* the whole file */
    } sygus;
    sunder_completions completions;
    const struct sunder_sheet *sheet; /* the table that it comes from, or NULL */
    uint64_t identity[2];   /* a hash of what it asks for: the same however the file was laid out */
    double reading_seconds; /* which count toward its timeout */
    sunder_arena arena;
} sunder_task;

void sunder_task_free(sunder_task *task);

/* Sets the identity of a task that is otherwise complete. A name that comes from its file, and so
 * changes when it is moved, should still be NULL. */
void sunder_task_identify(sunder_task *task);

/* Reads a program that is written for this task, in the names of `dsl`, which may be NULL. If the
 * task has a grammar of its own, that must derive it. NULL on failure. */
const sunder_term *sunder_task_program(const sunder_task *task, const sunder_dsl *dsl,
                                       const char *text, sunder_arena *arena, sunder_error *error);

/* Of one example's inputs and output together. */
size_t sunder_example_size(const sunder_examples *examples, uint32_t index);
/* A hash of each example's inputs. Release with free. */
uint64_t *sunder_examples_hash_inputs(const sunder_examples *examples);

/* Fails unless `program` takes the examples' inputs and gives their type of output. The interpreter
 * takes that on trust. */
bool sunder_examples_check_type(const sunder_examples *examples, const sunder_term *program,
                                sunder_arena *arena, sunder_error *error);

/* How many of the examples the plain interpreter finds that `program` fits. */
uint32_t sunder_examples_score(const sunder_examples *examples, const sunder_term *program);

/* Finds two examples with the same inputs and different outputs, counted from 0. */
bool sunder_examples_contradict(const sunder_examples *examples, uint32_t *first, uint32_t *second);

void sunder_examples_pack(sunder_buffer *out, const sunder_examples *examples);
sunder_examples sunder_examples_unpack(sunder_cursor *in, sunder_arena *arena);
