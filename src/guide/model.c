#include "guide/model.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "guide/learner.h"
#include "guide/shipped.h"
#include "lang/identity.h"

struct sunder_model {
    char *name;
    sunder_cursor bytes;
    sunder_buffer file;      /* holds the bytes, unless it is shipped */
    sunder_archive *archive; /* this and the learners: NULL until they are needed */
    sunder_learner *learners[SUNDER_NETWORK_COUNT];
    const sunder_dsl *suited; /* the last that it suited; its planner lasts as long as the shelf */
};

static void close_networks(sunder_model *model)
{
    for (size_t i = 0; i < SUNDER_NETWORK_COUNT; i++) {
        sunder_learner_free(model->learners[i]);
        model->learners[i] = NULL;
    }
}

static void free_model(sunder_model *model)
{
    close_networks(model);
    sunder_archive_free(model->archive);
    free(model->file.items);
    free(model->name);
    free(model);
}

void sunder_shelf_release(sunder_shelf *shelf)
{
    for (size_t i = 0; i < shelf->count; i++)
        free_model(shelf->items[i]);
    free(shelf->items);
}

void sunder_shelf_shrink(sunder_shelf *shelf)
{
    for (size_t i = 0; i < shelf->count; i++)
        close_networks(shelf->items[i]);
}

bool sunder_model_is_named(const char *option)
{
    return option && strcmp(option, SUNDER_NO_MODEL) != 0;
}

bool sunder_model_is_shipped(const char *name)
{
    return sunder_shipped_model(name, &(sunder_cursor){0});
}

static sunder_model *find_model(const sunder_shelf *shelf, const char *name)
{
    for (size_t i = 0; i < shelf->count; i++)
        if (strcmp(shelf->items[i]->name, name) == 0)
            return shelf->items[i];
    return NULL;
}

/* Takes over `file`, which is empty for a shipped model. */
static sunder_model *new_model(const char *name, sunder_buffer file)
{
    sunder_model *model = SUNDER_NEW(sunder_model, 1);
    model->name = sunder_copy_string(name);
    model->file = file;
    if (!sunder_shipped_model(name, &model->bytes))
        model->bytes = (sunder_cursor){file.items, file.items + file.count};
    return model;
}

static const sunder_archive *open_archive(sunder_model *model, sunder_error *error)
{
    if (!model->archive)
        model->archive = sunder_archive_parse(
            model->bytes.next, (size_t)(model->bytes.end - model->bytes.next), error);
    return model->archive;
}

static const char *note(sunder_model *model, const char *key)
{
    const sunder_archive *archive = open_archive(model, &(sunder_error){0});
    return archive ? sunder_archive_note(archive, key) : NULL;
}

bool sunder_model_has(sunder_model *model, const sunder_network *network)
{
    return note(model, network->name) != NULL;
}

static const sunder_learner *open_network(sunder_model *model, size_t index, sunder_error *error)
{
    if (!model->learners[index])
        model->learners[index] = sunder_learner_load(sunder_networks[index], model->archive, error);
    return model->learners[index];
}

static bool check_throughout(sunder_model *model, sunder_error *error)
{
    if (!open_archive(model, error))
        return false;
    if (!note(model, SUNDER_NOTE_DSL) || !note(model, SUNDER_NOTE_IDENTITY))
        return sunder_fail(error, "not a model: it names no DSL");
    bool has_any = false;
    for (size_t i = 0; i < SUNDER_NETWORK_COUNT; i++) {
        if (!sunder_model_has(model, sunder_networks[i]))
            continue;
        if (!open_network(model, i, error))
            return false;
        has_any = true;
    }
    return has_any || sunder_fail(error, "it holds no finished network; see train --resume");
}

sunder_model *sunder_model_load(sunder_shelf *shelf, const char *name_or_path, sunder_error *error)
{
    sunder_model *model = find_model(shelf, name_or_path);
    if (model)
        return model;
    const bool shipped = sunder_model_is_shipped(name_or_path);
    sunder_buffer file = {0};
    if (!shipped && !sunder_read_bytes(name_or_path, SUNDER_MAX_MODEL_SIZE, &file, error)) {
        free(file.items);
        return NULL;
    }
    model = new_model(name_or_path, file);
    if (!shipped && !check_throughout(model, error)) {
        free_model(model);
        sunder_fail_in(error, name_or_path);
        return NULL;
    }
    SUNDER_PUSH(shelf, model);
    return model;
}

size_t sunder_model_size(const sunder_model *model)
{
    return (size_t)(model->bytes.end - model->bytes.next);
}

const char *sunder_model_dsl(sunder_model *model)
{
    return note(model, SUNDER_NOTE_DSL);
}

bool sunder_model_suits(sunder_model *model, const sunder_dsl *dsl, sunder_error *error)
{
    if (model->suited != dsl &&
        strcmp(note(model, SUNDER_NOTE_IDENTITY), sunder_dsl_identity(dsl).text) != 0)
        return sunder_fail(error,
                           "the model %s was trained for the DSL %s, whose primitives or constants "
                           "were not those of %s; give that --dsl, or train a new model",
                           model->name, sunder_model_dsl(model), dsl->name);
    model->suited = dsl;
    return true;
}

const void *sunder_model_network(sunder_model *model, const sunder_network *network)
{
    if (!sunder_model_has(model, network))
        return NULL;
    size_t index = 0;
    while (sunder_networks[index] != network)
        index++;
    const sunder_learner *learner = open_network(model, index, &(sunder_error){0});
    return learner ? learner->network : NULL;
}

void sunder_model_pack(sunder_buffer *out, const sunder_model *model, bool shelved)
{
    const size_t size = shelved ? 0 : model->file.count;
    sunder_pack_string(out, model->name);
    sunder_pack_word(out, size);
    sunder_buffer_add(out, model->file.items, size);
}

sunder_model *sunder_model_unpack(sunder_cursor *in, sunder_shelf *shelf)
{
    const char *name = sunder_unpack_string(in);
    const size_t size = sunder_unpack_word(in);
    sunder_model *model = find_model(shelf, name);
    if (!model) {
        sunder_buffer file = {0};
        sunder_buffer_add(&file, in->next, size);
        model = new_model(name, file);
        SUNDER_PUSH(shelf, model);
    }
    in->next += size;
    return model;
}
