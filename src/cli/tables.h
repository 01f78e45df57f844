/* What solve does with a table once its search has ended. */
#pragma once

#include <cJSON.h>

#include "cli/destination.h"
#include "table/fill.h"

typedef struct sunder_table_outcome {
    const sunder_task *task;
    sunder_result result;   /* with the program that filled it first, and a message by line */
    sunder_filling filling; /* if it is solved */
    sunder_buffer message;
    sunder_buffer place; /* the file that it went to, if any */
} sunder_table_outcome;

/* Fills the table in, if it is solved. Borrows the task and the result. */
sunder_table_outcome sunder_table_conclude(const sunder_task *task, const sunder_result *result);
void sunder_table_outcome_release(sunder_table_outcome *outcome);

/* Writes the filled table, if there is one. */
bool sunder_table_deliver(sunder_table_outcome *outcome, const sunder_destination *destination,
                          sunder_error *error);

void sunder_table_outcome_record(const sunder_table_outcome *outcome, cJSON *record);

/* The report for people comes in two parts. This appends what belongs on standard output, which is
 * nothing if the table itself is there. */
void sunder_table_outcome_print(sunder_buffer *out, const sunder_table_outcome *outcome,
                                const sunder_destination *destination);
/* This writes the rest to standard error: above all, the rows that deserve a look. */
void sunder_table_outcome_tell(const sunder_table_outcome *outcome,
                               const sunder_destination *destination,
                               const sunder_options *options);
