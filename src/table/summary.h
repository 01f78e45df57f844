/* What there is to tell about a table, by line: for people, and for its record. */
#pragma once

#include <cJSON.h>

#include "table/fill.h"

/* The lines of a record's list, beyond which only their number is given. */
#define SUNDER_RECORDED_LINES 1000

/* Appends why a table is unsolved, in terms of its lines, if the result shows that. */
void sunder_table_explain(sunder_buffer *out, const sunder_task *task, const sunder_result *result);

/* Appends an indented line that says which columns the program reads and fills in. */
void sunder_sheet_print(sunder_buffer *out, const sunder_sheet *sheet);

/* Appends messages that start with `source`: on a doubtful header, the gaps and each dispute. */
void sunder_filling_print_doubts(sunder_buffer *out, const sunder_filling *filling,
                                 const char *source);

/* The `table` of a record. `filling` is NULL for an unsolved one. */
cJSON *sunder_table_record(const sunder_sheet *sheet, const sunder_filling *filling);
