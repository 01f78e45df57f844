/* Makes a whole archive out of a header, so that a fuzzer gets past its sizes and its checksum. */
#pragma once

#include <cJSON.h>

#include "learn/archive.h"

/* Each tensor holds the four bytes before `end`, over and over. */
sunder_archive *forge_archive(const cJSON *header, const char *end);
