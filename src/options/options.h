/* The table of options, from which parsing, help and the `options` of a record all derive. */
#pragma once

#include "options/option.h"

extern const sunder_option sunder_option_table[];
extern const size_t sunder_option_count;

/* NULL unless the first `length` bytes of `name` are an option's whole name. */
const sunder_option *sunder_option_find(const char *name, size_t length);

/* The values before any is set. */
sunder_options sunder_options_initial(unsigned command);

/* Once all are set: fills in the defaults that depend on other options, and refuses options that
 * do not go together. `*notice` is what the user should be told of those defaults, or NULL. */
bool sunder_options_settle(sunder_options *options, const char **notice, sunder_error *error);

/* Ends a record with the seed, the version and each option of `command` that can change a result.
 */
void sunder_options_record(const sunder_options *options, unsigned command, cJSON *record);
