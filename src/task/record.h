/* Results as JSON, one record a line. */
#pragma once

#include <cJSON.h>

#include "task/result.h"
#include "task/task.h"

/* Rises when a key is removed or changes its meaning. */
#define SUNDER_RECORD_FORMAT 1

typedef struct sunder_identity {
    char text[33];
} sunder_identity;

/* As a record has it. */
sunder_identity sunder_identity_of(const sunder_task *task);

/* `task` is NULL for one that could not be read. Release with sunder_record_finish. */
cJSON *sunder_record_of_task(const char *name, const sunder_task *task,
                             const sunder_result *result);

/* What a search spent and how it ended, without its answers. */
void sunder_record_add_effort(cJSON *record, const sunder_result *result);

/* What it takes to repeat a run. Takes `options` over. */
void sunder_record_add_origin(cJSON *record, uint64_t seed, cJSON *options);

/* With every digit, where cJSON's own numbers are rounded. */
void sunder_record_add_integer(cJSON *record, const char *key, uint64_t integer);
void sunder_record_add_seconds(cJSON *record, const char *key, double seconds);

/* Appends the record as one line of valid UTF-8, and frees it. */
void sunder_record_finish(sunder_buffer *out, cJSON *record);

/* For reading one back, or a reply of the service. Without such a key, or given NULL, these return
 * NULL, 0 and SUNDER_ERROR. */
cJSON *sunder_record_item(const cJSON *record, const char *key);
const char *sunder_record_text(const cJSON *record, const char *key);
double sunder_record_number(const cJSON *record, const char *key);
sunder_status sunder_record_status(const cJSON *record);
