/* Reading tasks from files, folders and standard input. */
#pragma once

#include "task/task.h"

typedef struct sunder_reader sunder_reader;
struct sunder_table_options;

/* Borrows the paths, and opens each when its turn comes. */
sunder_reader *sunder_reader_new(const char *const *paths, size_t count);
void sunder_reader_free(sunder_reader *reader);

/* Borrows the options. Until this is called, a table is an error, or passed over in a folder. */
void sunder_reader_take_tables(sunder_reader *reader, const struct sunder_table_options *options);

/* From now on each task gets the proposals in the file at `path`, unless that is NULL, and with
 * `beside` those in X.proposals.json, if there is one beside its file X.json or X.sl. */
bool sunder_reader_take_proposals(sunder_reader *reader, const char *path, bool beside,
                                  sunder_error *error);

/* A task, or the reason why the next one could not be read. */
typedef struct sunder_reading {
    sunder_task *task;  /* the caller's to free; NULL after an error */
    const char *name;   /* of the task, as far as known; valid until the next call */
    sunder_error error; /* its message starts with file and line */
    /* Where a JSON or SyGuS task came from; valid until the next call. */
    const char *path;
    bool alone;       /* it is the only task there */
    const char *json; /* its text, which no NUL need end; NULL for SyGuS */
    size_t json_length;
} sunder_reading;

/* Appends the path of the proposals that belong to a task file: X.proposals.json for X.sl. */
void sunder_proposals_path(sunder_buffer *out, const char *task_path);

bool sunder_reader_has_more(sunder_reader *reader);
/* Whether the next task may be long in coming: it is large, or from a pipe or a terminal. */
bool sunder_reader_may_wait(sunder_reader *reader);

/* Returns false at the end. After a bad task or file it goes on with the next. */
bool sunder_reader_next(sunder_reader *reader, sunder_reading *reading);
