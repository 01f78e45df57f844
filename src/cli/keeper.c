#include "cli/keeper.h"

#include "base/clock.h"
#include "cli/interrupt.h"
#include "cli/output.h"

static void announce(const sunder_store *store)
{
    const size_t checkpoints = store->checkpoints.entries.count;
    if (store->earlier || checkpoints)
        sunder_say("resuming %s: %zu recorded, %zu checkpointed", store->journal.path,
                   store->earlier, checkpoints);
    if (store->changed_limit.message[0])
        sunder_say("%s; tasks that have a record are not searched again",
                   store->changed_limit.message);
}

bool sunder_keeper_open(sunder_keeper *keeper, const sunder_options *options)
{
    *keeper = (sunder_keeper){.options = options, .saved_at = sunder_now()};
    if (!options->output)
        return true;
    cJSON *origin = cJSON_CreateObject();
    sunder_options_record(options, SUNDER_SOLVE, origin);
    keeper->store = sunder_store_open(options->output, options->resume,
                                      sunder_record_item(origin, "options"), &keeper->error);
    cJSON_Delete(origin);
    if (keeper->store && !options->quiet)
        announce(keeper->store);
    return keeper->store;
}

static void fail(sunder_keeper *keeper, const sunder_error *error)
{
    if (!keeper->failed)
        keeper->error = *error;
    keeper->failed = true;
}

void sunder_keeper_submit(sunder_keeper *keeper, sunder_coordinator *coordinator, sunder_task *task,
                          void *ticket)
{
    const sunder_store *store = keeper->store;
    const sunder_settings *settings = &keeper->options->settings;
    const char *checkpoint =
        store ? sunder_checkpoints_find(&store->checkpoints, sunder_identity_of(task).text) : NULL;
    sunder_error cause;
    if (!checkpoint) {
        sunder_coordinator_submit(coordinator, task, settings, ticket);
    } else if (!sunder_coordinator_resume(coordinator, task, settings, checkpoint, ticket,
                                          &cause)) {
        sunder_error error;
        sunder_fail(
            &error,
            "%s: task '%s': %s; to start the unfinished tasks over instead, remove that file",
            store->checkpoint_path, task->name, cause.message);
        fail(keeper, &error);
        sunder_task_free(task);
    }
}

void sunder_keeper_note(sunder_keeper *keeper, const sunder_task *task, const sunder_result *result)
{
    if (keeper->store && result->checkpoint)
        sunder_store_note(keeper->store, task, result->checkpoint);
}

void sunder_keeper_finish(sunder_keeper *keeper, const sunder_task *task,
                          const sunder_result *result, const sunder_buffer *record)
{
    sunder_error error;
    if (result->checkpoint || result->status == SUNDER_INTERRUPTED)
        sunder_keeper_note(keeper, task, result);
    else if (keeper->store && !sunder_store_finish(keeper->store, task, record, &error))
        fail(keeper, &error);
}

void sunder_keeper_save(sunder_keeper *keeper)
{
    sunder_error error;
    if (keeper->store && !sunder_store_save(keeper->store, &error))
        fail(keeper, &error);
    keeper->saved_at = sunder_now();
}

void sunder_keeper_tend(sunder_keeper *keeper)
{
    if (!keeper->store)
        return;
    const double interval = keeper->options->checkpoint_every;
    sunder_error error;
    if (sunder_take_checkpoint_request() ||
        (interval > 0 && sunder_now() - keeper->saved_at >= interval))
        sunder_keeper_save(keeper);
    else if (!sunder_journal_sync_if_due(&keeper->store->journal, &error))
        fail(keeper, &error);
}

void sunder_keeper_tidy(sunder_keeper *keeper)
{
    if (keeper->store)
        sunder_checkpoints_drop_recorded(&keeper->store->checkpoints, &keeper->store->ledger);
}
