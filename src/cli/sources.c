#include "cli/sources.h"

#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "guide/model.h"

static bool can_be_read_only_once(const char *path)
{
    struct stat file;
    return strcmp(path, "-") == 0 || (stat(path, &file) == 0 && S_ISFIFO(file.st_mode));
}

bool sunder_check_sources(const sunder_settings *settings, sunder_error *error)
{
    if (settings->dsl && !can_be_read_only_once(settings->dsl)) {
        sunder_dsl *dsl = sunder_dsl_load(settings->dsl, error);
        if (!dsl)
            return false;
        sunder_dsl_free(dsl);
    }
    if (!can_be_read_only_once(settings->weights)) {
        sunder_weights *weights =
            sunder_weights_load(settings->weights, settings->search.seed, error);
        if (!weights)
            return false;
        sunder_weights_free(weights);
    }
    const char *model = settings->guidance.model;
    if (!sunder_model_is_named(model) || can_be_read_only_once(model))
        return true;
    sunder_shelf shelf = {0};
    const bool loaded = sunder_model_load(&shelf, model, error) != NULL;
    sunder_shelf_release(&shelf);
    return loaded;
}

static bool is_same_file(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

static bool is_in_folder(const char *path, const struct stat *folder)
{
    char *copy = sunder_copy_string(path);
    struct stat parent;
    const bool inside = stat(dirname(copy), &parent) == 0 && is_same_file(&parent, folder);
    free(copy);
    return inside;
}

/* Or else the run would change its tasks, or read each record back as a broken one. */
static bool check_apart_from_output(const char *operand, const char *records, sunder_error *error)
{
    struct stat tasks;
    struct stat output;
    if (strcmp(operand, "-") == 0 || stat(operand, &tasks) != 0)
        return true;
    if (S_ISREG(tasks.st_mode) && fstat(STDOUT_FILENO, &output) == 0 &&
        is_same_file(&tasks, &output))
        return sunder_fail(error, "%s is also standard output; send that to another file", operand);
    if (records && stat(records, &output) == 0 && is_same_file(&tasks, &output))
        return sunder_fail(
            error,
            "%s is also the --output for records; leave it out of the tasks, or choose another",
            operand);
    if (records && is_in_folder(records, &tasks))
        return sunder_fail(error, "%s is in the folder of tasks %s; choose an --output outside it",
                           records, operand);
    return true;
}

sunder_reader *sunder_open_tasks(const sunder_invocation *invocation, sunder_error *error)
{
    const sunder_options *options = &invocation->options;
    for (size_t i = 0; i < invocation->operands.count; i++)
        if (!check_apart_from_output(invocation->operands.items[i], options->output, error))
            return NULL;
    sunder_reader *reader =
        sunder_reader_new(invocation->operands.items, invocation->operands.count);
    if (sunder_reader_take_proposals(reader, options->proposals, options->proposals_beside, error))
        return reader;
    sunder_reader_free(reader);
    return NULL;
}
