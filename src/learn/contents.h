/* What an archive holds, for the code that reads and prints its file. */
#pragma once

#include <cJSON.h>

#include "base/table.h"
#include "learn/archive.h"

typedef struct sunder_stored_tensor {
    const char *name;
    sunder_precision precision;
    uint32_t rows;
    uint32_t columns;
    const char *bytes;
} sunder_stored_tensor;

struct sunder_archive {
    cJSON *notes; /* without the format version and the checksum */
    SUNDER_VECTOR(sunder_stored_tensor) tensors;
    sunder_table names; /* numbered as the tensors are */
    sunder_arena arena;
};

static inline size_t sunder_stored_size(const sunder_stored_tensor *tensor)
{
    return (size_t)tensor->rows * tensor->columns * sunder_precision_size(tensor->precision);
}

/* Copies the name and borrows the bytes. False if the name is taken. */
bool sunder_archive_add(sunder_archive *archive, sunder_stored_tensor tensor);
