#include "cli/destination.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#include "store/disk.h"
#include "table/sheet.h"

static bool is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

static bool fail_as_taken(const char *path, sunder_error *error)
{
    return sunder_fail(error, "%s exists already; remove it, or give --filled another name", path);
}

/* A resumed run may have written its table the last time. */
static bool check_new_file(const char *path, bool resume, sunder_error *error)
{
    struct stat status;
    if (lstat(path, &status) == 0)
        return resume || fail_as_taken(path, error);
    return sunder_check_creatable(path, error);
}

bool sunder_destination_choose(sunder_destination *destination, const sunder_invocation *invocation,
                               sunder_error *error)
{
    const sunder_options *options = &invocation->options;
    const char *const *operands = invocation->operands.items;
    const char *path = options->filled;
    const bool one_table = invocation->operands.count == 1 && sunder_is_table_file(operands[0]) &&
                           !is_folder(operands[0]);
    *destination = (sunder_destination){SUNDER_TO_NOWHERE, path};
    if (!path) {
        if (one_table && !options->json)
            destination->kind = SUNDER_TO_STANDARD_OUTPUT;
        return true;
    }
    if (strcmp(path, "-") == 0)
        return sunder_fail(error, "--filled takes a file or a folder; without it and --json, a "
                                  "single table goes to standard output");
    if (is_folder(path)) {
        destination->kind = SUNDER_TO_FOLDER;
        return true;
    }
    if (!one_table)
        return sunder_fail(error, "--filled must name a folder that exists, unless the only task "
                                  "is one .csv or .tsv file");
    destination->kind = SUNDER_TO_FILE;
    return check_new_file(path, options->resume, error);
}

static bool create(const char *path, const sunder_buffer *table, sunder_error *error)
{
    if (sunder_create_file(path, table))
        return true;
    return errno == EEXIST ? fail_as_taken(path, error) : sunder_fail_to_write(error, path);
}

bool sunder_destination_save(const sunder_destination *destination, const char *source,
                             const sunder_buffer *table, sunder_buffer *place, sunder_error *error)
{
    const size_t start = place->count;
    sunder_buffer_text(place, destination->path);
    if (destination->kind == SUNDER_TO_FOLDER) {
        const char *slash = strrchr(source, '/');
        sunder_buffer_format(place, "%s%s", place->items[place->count - 1] == '/' ? "" : "/",
                             slash ? slash + 1 : source);
    }
    return create(place->items + start, table, error);
}
