/* Applying a solved table's answer, and its close rivals, to every unfilled row. */
#pragma once

#include "table/sheet.h"
#include "task/result.h"

/* A rival is close if it costs at most so many bits more than the answer. */
#define SUNDER_CLOSE_BITS 8
#define SUNDER_MAX_RIVALS 4

/* What one program makes of the vacancies. */
typedef struct sunder_version {
    sunder_answer answer;
    const char **cells; /* by vacancy; NULL where it is undefined or gives an empty text */
    uint32_t gaps;      /* how many of those are NULL */
} sunder_version;

typedef struct sunder_filling {
    const sunder_sheet *sheet;
    sunder_version versions[1 + SUNDER_MAX_RIVALS]; /* the chosen one, then its rivals */
    uint32_t version_count;
    sunder_arena arena; /* the caller's to release */
} sunder_filling;

/* Chooses the program with the fewest gaps; of those, the one that the result puts first. */
sunder_filling sunder_fill(const sunder_task *task, const sunder_result *result);

/* Whether a rival casts doubt on a cell: it gives another text, or is simpler and gives none. */
bool sunder_filling_disputes(const sunder_filling *filling, uint32_t rival, uint32_t vacancy);

/* Appends the source with the new cells in it. Every other byte stays as it was. */
void sunder_filling_write(sunder_buffer *out, const sunder_filling *filling);
