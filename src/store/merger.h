/* Sorts the records of --share runs by task, and checks that they fit together. */
#pragma once

#include "store/record_file.h"

typedef struct sunder_merger sunder_merger;

sunder_merger *sunder_merger_new(void);
void sunder_merger_free(sunder_merger *merger);

/* Borrows the file's name. A share that an earlier file gave counts once. */
bool sunder_merger_read(sunder_merger *merger, sunder_record_file *file, sunder_error *error);

size_t sunder_merger_task_count(const sunder_merger *merger);

/* The record of a task, counted in the order in which they first came; NULL if its shares do not
 * belong together. Release with sunder_record_finish. */
cJSON *sunder_merger_combine(const sunder_merger *merger, size_t task, sunder_error *error);
