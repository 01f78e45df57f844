/* One record of a task from those of its shares. */
#pragma once

#include "store/record_file.h"

/* `shares` has `count` records, in the order of the shares, with NULL for each that is missing but
 * not for all. Release the result with sunder_record_finish. */
cJSON *sunder_combine_shares(cJSON *const *shares, uint32_t count);
