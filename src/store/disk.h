/* Writing that survives a crash. Messages name the file. */
#pragma once

#include "base/buffer.h"

/* With the cause in errno. Returns false. */
bool sunder_fail_to_write(sunder_error *error, const char *path);

/* Whether a file that does not exist yet could be made, so as to learn of trouble early. */
bool sunder_check_creatable(const char *path, sunder_error *error);

/* These three leave the cause of a failure in errno. */
bool sunder_write_all(int file, const sunder_buffer *bytes);
/* Fails if the name is taken, and leaves no file that it could not finish. Does not sync. */
bool sunder_create_file(const char *path, const sunder_buffer *bytes);
/* Makes the name of a new file durable, which syncing its content does not. */
bool sunder_sync_name(const char *path);

/* Whatever happens, the file holds either all of what it held or all of `bytes`. */
bool sunder_replace_file(const char *path, const sunder_buffer *bytes, sunder_error *error);
