/* sunder merge: one record a task from the records of its shares. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "cli/output.h"
#include "store/journal.h"
#include "store/merger.h"

/* Of the tasks that lack a share, so many are named on standard error. */
#define NAMED_TASKS 10

typedef struct summary {
    sunder_buffer records;
    size_t unsolved;
    size_t incomplete;
} summary;

static bool read_file(sunder_merger *merger, const char *path, sunder_error *error)
{
    const bool piped = strcmp(path, "-") == 0;
    sunder_record_file file = {.stream = piped ? stdin : fopen(path, "re"),
                               .name = piped ? "standard input" : path};
    if (!file.stream)
        return sunder_fail(error, "%s: %s", path, strerror(errno));
    const bool read = sunder_merger_read(merger, &file, error);
    if (file.torn)
        sunder_say("%s: the last line is cut short, and is left out", file.name);
    if (!piped)
        fclose(file.stream);
    return read;
}

static void warn_of_missing_shares(const cJSON *record)
{
    const char *message = sunder_record_text(record, "message");
    sunder_say("%s: %s", sunder_record_text(record, "task"),
               message ? message : "shares are missing");
}

static bool combine_all(const sunder_merger *merger, summary *all, sunder_error *error)
{
    const size_t count = sunder_merger_task_count(merger);
    for (size_t task = 0; task < count; task++) {
        cJSON *record = sunder_merger_combine(merger, task, error);
        if (!record)
            return false;
        all->unsolved += sunder_record_status(record) != SUNDER_SOLVED;
        if (sunder_record_item(record, "missing_shares") && all->incomplete++ < NAMED_TASKS)
            warn_of_missing_shares(record);
        sunder_record_finish(&all->records, record);
    }
    if (all->incomplete > NAMED_TASKS)
        sunder_say("%zu more tasks lack shares", all->incomplete - NAMED_TASKS);
    return count > 0 || sunder_fail(error, "there is no record to merge");
}

static bool save(const char *path, const sunder_buffer *records, sunder_error *error)
{
    sunder_journal journal;
    const bool saved =
        sunder_journal_open(&journal, path, error) &&
        (journal.size == 0 ||
         sunder_fail(error, "%s already exists; remove it, or choose another --output", path)) &&
        sunder_journal_append(&journal, records, error) && sunder_journal_sync(&journal, error);
    sunder_journal_close(&journal);
    return saved;
}

static sunder_exit merge(const sunder_invocation *invocation, sunder_world *world)
{
    (void)world;
    const sunder_options *options = &invocation->options;
    sunder_merger *merger = sunder_merger_new();
    summary all = {0};
    sunder_error error;
    bool merged = true;
    for (size_t i = 0; merged && i < invocation->operands.count; i++)
        merged = read_file(merger, invocation->operands.items[i], &error);
    merged = merged && combine_all(merger, &all, &error) &&
             (!options->output || save(options->output, &all.records, &error));
    sunder_merger_free(merger);

    sunder_exit status = merged ? SUNDER_EXIT_DONE : sunder_complain(&error);
    if (merged && (!options->output || options->json))
        status = sunder_print(&all.records);
    free(all.records.items);
    const bool wanting = status == SUNDER_EXIT_DONE && options->require_solved && all.unsolved > 0;
    return wanting ? SUNDER_EXIT_NO_ANSWER : status;
}

const sunder_command sunder_merge_command = {
    .name = "merge",
    .bit = SUNDER_MERGE,
    .operands = "FILES...",
    .summary = "Combine the records of --share runs into one record a task",
    .example = "share-*.jsonl --output results.jsonl",
    .lead = merge,
};
