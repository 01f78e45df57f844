#include "store/store.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define MACHINE_OPTIONS "memory", "kernels", "one-at-a-time"
#define LIMIT_OPTIONS "timeout", "max-programs", "max-cost"

/* A job may come back on other nodes, or with more time, and still be the same experiment. */
static bool check_options(sunder_store *store, const cJSON *record, sunder_error *error)
{
    static const char *const machine[] = {MACHINE_OPTIONS, NULL};
    static const char *const adjustable[] = {MACHINE_OPTIONS, LIMIT_OPTIONS, NULL};
    const cJSON *options = sunder_record_item(record, "options");
    sunder_error difference;
    return sunder_options_agree(options, store->options, machine, &store->changed_limit) ||
           sunder_options_agree(options, store->options, adjustable, &difference) ||
           sunder_fail(error,
                       "made with another grammar or search: %s; resume with the same options, or "
                       "choose another --output",
                       difference.message);
}

static bool visit_result(void *context, const cJSON *record, int line, sunder_error *error)
{
    (void)line;
    sunder_store *store = context;
    const sunder_status status = sunder_record_status(record);
    if (status != SUNDER_INTERRUPTED) { /* only a file saved from --json has those */
        sunder_ledger_add(&store->ledger, sunder_record_key(record),
                          sunder_record_text(record, "task"), status == SUNDER_SOLVED);
        store->earlier++;
    }
    return check_options(store, record, error);
}

static bool visit_checkpoint(void *context, const cJSON *record, int line, sunder_error *error)
{
    (void)line;
    sunder_store *store = context;
    return check_options(store, record, error) &&
           sunder_checkpoints_read(&store->checkpoints, record, error);
}

static bool load_checkpoints(sunder_store *store, sunder_error *error)
{
    const char *path = store->checkpoint_path;
    sunder_record_file file = {.stream = fopen(path, "re"), .name = path};
    if (!file.stream)
        return errno == ENOENT || sunder_fail(error, "%s: %s", path, strerror(errno));
    const bool read = sunder_record_file_read(&file, visit_checkpoint, store, error);
    fclose(file.stream);
    store->checkpoints.changed = false;
    return read;
}

static bool check_unused(const sunder_store *store, sunder_error *error)
{
    const bool has_records = store->journal.size > 0;
    if (!has_records && access(store->checkpoint_path, F_OK) != 0)
        return true;
    return sunder_fail(error,
                       "%s already exists; add --resume to go on from it, or remove it, or choose "
                       "another --output",
                       has_records ? store->journal.path : store->checkpoint_path);
}

static bool load(sunder_store *store, sunder_error *error)
{
    return load_checkpoints(store, error) &&
           sunder_journal_replay(&store->journal, visit_result, store, error);
}

/* Options that are to be compared with those in a file must take the same way through text. */
static cJSON *as_if_read(const cJSON *options)
{
    sunder_buffer text = {0};
    sunder_record_finish(&text, cJSON_Duplicate(options, true));
    cJSON *read = sunder_record_parse(text.items, text.count);
    free(text.items);
    return read;
}

sunder_store *sunder_store_open(const char *path, bool resume, const cJSON *options,
                                sunder_error *error)
{
    sunder_store *store = SUNDER_NEW(sunder_store, 1);
    sunder_buffer checkpoint_path = {0};
    sunder_buffer_format(&checkpoint_path, "%s.checkpoint", path);
    store->checkpoint_path = checkpoint_path.items;
    store->options = as_if_read(options);
    if (sunder_journal_open(&store->journal, path, error) &&
        (resume ? load(store, error) : check_unused(store, error)))
        return store;
    sunder_store_free(store);
    return NULL;
}

void sunder_store_free(sunder_store *store)
{
    if (!store)
        return;
    sunder_journal_close(&store->journal);
    sunder_ledger_release(&store->ledger);
    sunder_checkpoints_release(&store->checkpoints);
    cJSON_Delete(store->options);
    free(store->checkpoint_path);
    free(store);
}

bool sunder_store_finish(sunder_store *store, const sunder_task *task, const sunder_buffer *record,
                         sunder_error *error)
{
    if (!sunder_journal_append(&store->journal, record, error))
        return false;
    if (task && store->checkpoints.entries.count)
        sunder_checkpoints_drop(&store->checkpoints, sunder_identity_of(task).text);
    return true;
}

void sunder_store_note(sunder_store *store, const sunder_task *task, const char *checkpoint)
{
    sunder_checkpoints_put(&store->checkpoints, sunder_identity_of(task).text, task->name,
                           checkpoint);
}

/* In this order, so that no checkpoint goes before the record that replaces it is safe. */
bool sunder_store_save(sunder_store *store, sunder_error *error)
{
    return sunder_journal_sync(&store->journal, error) &&
           sunder_checkpoints_save(&store->checkpoints, store->checkpoint_path, store->options,
                                   error);
}
