/* Weight files, in the safetensors format: named matrices, and named strings about them. The
 * strings include a format version and a checksum. */
#pragma once

#include "base/buffer.h"
#include "learn/precision.h"
#include "learn/tensor.h"

typedef struct sunder_archive sunder_archive;

/* Borrows the bytes. NULL if they are damaged, or of another format or version. */
sunder_archive *sunder_archive_parse(const void *bytes, size_t size, sunder_error *error);
sunder_archive *sunder_archive_new(void);
void sunder_archive_free(sunder_archive *archive);

/* How many numbers its tensors hold in all. */
size_t sunder_archive_size(const sunder_archive *archive);
/* A string of the metadata, or NULL. */
const char *sunder_archive_note(const sunder_archive *archive, const char *key);
/* Gives `tensor`, whose shape is set, the stored values, in the arena. Fails if there are none of
 * that name and shape, or if one is not finite. */
bool sunder_archive_get(const sunder_archive *archive, const char *name, sunder_arena *arena,
                        sunder_tensor *tensor, sunder_error *error);

/* These three copy what they are given, under names that must be new. */
void sunder_archive_put_note(sunder_archive *archive, const char *key, const char *text);
void sunder_archive_put(sunder_archive *archive, const char *name, const sunder_tensor *tensor,
                        sunder_precision precision);
/* The notes and tensors called "group" or "group.…". */
void sunder_archive_put_group(sunder_archive *archive, const sunder_archive *source,
                              const char *group);

/* Appends the bytes of a file. */
void sunder_archive_print(sunder_buffer *out, const sunder_archive *archive);
