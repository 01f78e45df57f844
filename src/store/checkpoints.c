#include "store/checkpoints.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "store/disk.h"
#include "store/record_file.h"

static void remove_entry(sunder_checkpoints *set, sunder_checkpoint_entry *entry)
{
    free(entry->identity);
    free(entry->name);
    free(entry->state);
    *entry = set->entries.items[--set->entries.count];
    set->changed = true;
}

void sunder_checkpoints_release(sunder_checkpoints *set)
{
    for (size_t i = set->entries.count; i-- > 0;)
        remove_entry(set, &set->entries.items[i]);
    free(set->entries.items);
}

static sunder_checkpoint_entry *find_entry(const sunder_checkpoints *set, const char *identity)
{
    for (size_t i = 0; i < set->entries.count; i++)
        if (strcmp(set->entries.items[i].identity, identity) == 0)
            return &set->entries.items[i];
    return NULL;
}

const char *sunder_checkpoints_find(const sunder_checkpoints *set, const char *identity)
{
    const sunder_checkpoint_entry *entry = find_entry(set, identity);
    return entry ? entry->state : NULL;
}

void sunder_checkpoints_drop(sunder_checkpoints *set, const char *identity)
{
    sunder_checkpoint_entry *entry = find_entry(set, identity);
    if (entry)
        remove_entry(set, entry);
}

void sunder_checkpoints_put(sunder_checkpoints *set, const char *identity, const char *name,
                            const char *state)
{
    sunder_checkpoints_drop(set, identity);
    const sunder_checkpoint_entry entry = {sunder_copy_string(identity), sunder_copy_string(name),
                                           sunder_copy_string(state)};
    SUNDER_PUSH(&set->entries, entry);
    set->changed = true;
}

void sunder_checkpoints_drop_recorded(sunder_checkpoints *set, const sunder_ledger *ledger)
{
    for (size_t i = set->entries.count; i-- > 0;)
        if (sunder_ledger_knows(ledger, set->entries.items[i].identity))
            remove_entry(set, &set->entries.items[i]);
}

bool sunder_checkpoints_read(sunder_checkpoints *set, const cJSON *record, sunder_error *error)
{
    const char *state = sunder_record_text(record, "checkpoint");
    if (!state)
        return sunder_fail(error, "this record holds no checkpoint");
    sunder_checkpoints_put(set, sunder_record_key(record), sunder_record_text(record, "task"),
                           state);
    return true;
}

static void print_entry(sunder_buffer *out, const sunder_checkpoint_entry *entry, cJSON *options)
{
    cJSON *record = cJSON_CreateObject();
    cJSON_AddStringToObject(record, "task", entry->name);
    cJSON_AddStringToObject(record, "status", sunder_status_name(SUNDER_INTERRUPTED));
    cJSON_AddStringToObject(record, "identity", entry->identity);
    cJSON_AddStringToObject(record, "checkpoint", entry->state);
    cJSON_AddItemReferenceToObject(record, "options", options);
    sunder_record_add_integer(record, "format", SUNDER_RECORD_FORMAT);
    sunder_record_finish(out, record);
}

bool sunder_checkpoints_save(sunder_checkpoints *set, const char *path, cJSON *options,
                             sunder_error *error)
{
    if (!set->changed)
        return true;
    sunder_buffer lines = {0};
    for (size_t i = 0; i < set->entries.count; i++)
        print_entry(&lines, &set->entries.items[i], options);
    const bool saved =
        lines.count ? sunder_replace_file(path, &lines, error)
                    : unlink(path) == 0 || errno == ENOENT || sunder_fail_to_write(error, path);
    free(lines.items);
    set->changed = !saved;
    return saved;
}
