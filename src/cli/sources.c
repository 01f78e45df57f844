#include "cli/sources.h"

#include <string.h>
#include <sys/stat.h>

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

sunder_reader *sunder_open_tasks(const sunder_invocation *invocation, sunder_error *error)
{
    const sunder_options *options = &invocation->options;
    sunder_reader *reader =
        sunder_reader_new(invocation->operands.items, invocation->operands.count);
    if (sunder_reader_take_proposals(reader, options->proposals, options->proposals_beside, error))
        return reader;
    sunder_reader_free(reader);
    return NULL;
}
