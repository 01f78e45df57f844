#include "store/merger.h"

#include <stdlib.h>
#include <string.h>

#include "base/json_document.h"
#include "base/table.h"
#include "grammar/split.h"
#include "store/combine.h"

typedef struct part {
    char *text; /* a sixth of the size of its tree */
    uint32_t share;
    uint32_t shares;
    const char *file;
    int line;
} part;

typedef SUNDER_VECTOR(part) parts;

struct sunder_merger {
    sunder_table task_numbers; /* by identity, and which copy of it */
    SUNDER_VECTOR(parts) tasks;
    const char *file;               /* being read */
    sunder_table seen;              /* in that file: identity and share */
    SUNDER_VECTOR(uint32_t) copies; /* how many of each of those */
};

sunder_merger *sunder_merger_new(void)
{
    return SUNDER_NEW(sunder_merger, 1);
}

void sunder_merger_free(sunder_merger *merger)
{
    for (size_t task = 0; task < merger->tasks.count; task++) {
        for (size_t i = 0; i < merger->tasks.items[task].count; i++)
            cJSON_free(merger->tasks.items[task].items[i].text);
        free(merger->tasks.items[task].items);
    }
    free(merger->tasks.items);
    sunder_table_release(&merger->task_numbers);
    sunder_table_release(&merger->seen);
    free(merger->copies.items);
    free(merger);
}

/* A record without one is of the whole grammar. */
static bool read_share(const cJSON *record, part *read, sunder_error *error)
{
    const char *text = sunder_record_text(sunder_record_item(record, "options"), "share");
    char *end = NULL;
    const unsigned long share = strtoul(text ? text : "0/1", &end, 10);
    const unsigned long shares = *end == '/' ? strtoul(end + 1, &end, 10) : 0;
    read->share = (uint32_t)share;
    read->shares = (uint32_t)shares;
    return (!*end && share < shares && shares <= SUNDER_MAX_SHARES) ||
           sunder_fail(error, "the share is not of the form I/K with I < K");
}

/* A task that the suite has twice has two records of each share in one file. An interrupted record
 * is not such a copy: a later one takes its place. */
static parts *task_of(sunder_merger *merger, const cJSON *record, uint32_t share)
{
    sunder_buffer key = {0};
    sunder_pack_string(&key, sunder_record_key(record));
    const size_t identity_length = key.count;
    sunder_pack_word(&key, share);
    const uint32_t seen = sunder_table_intern(&merger->seen, key.items, key.count);
    if (seen == merger->copies.count)
        SUNDER_PUSH(&merger->copies, 0);

    key.count = identity_length;
    sunder_pack_word(&key, merger->copies.items[seen]);
    merger->copies.items[seen] += sunder_record_status(record) != SUNDER_INTERRUPTED;
    const uint32_t number = sunder_table_intern(&merger->task_numbers, key.items, key.count);
    if (number == merger->tasks.count)
        SUNDER_PUSH(&merger->tasks, (parts){0});
    free(key.items);
    return &merger->tasks.items[number];
}

static bool visit(void *context, const cJSON *record, int line, sunder_error *error)
{
    sunder_merger *merger = context;
    part read = {.file = merger->file, .line = line};
    if (!read_share(record, &read, error))
        return false;
    read.text = cJSON_PrintUnformatted(record);
    parts *task = task_of(merger, record, read.share);
    SUNDER_PUSH(task, read);
    return true;
}

bool sunder_merger_read(sunder_merger *merger, sunder_record_file *file, sunder_error *error)
{
    merger->file = file->name;
    sunder_table_release(&merger->seen);
    merger->copies.count = 0;
    return sunder_record_file_read(file, visit, merger, error);
}

size_t sunder_merger_task_count(const sunder_merger *merger)
{
    return merger->tasks.count;
}

/* Memory and the version count too: either can change where the grammar is cut. */
static bool records_agree(const cJSON *first, const cJSON *other, sunder_error *error)
{
    static const char *const ignored[] = {"share", "kernels", "one-at-a-time", NULL};
    if (!sunder_json_equal(sunder_record_item(first, "version"),
                           sunder_record_item(other, "version")))
        return sunder_fail(error, "they come from different versions of Sunder");
    return sunder_options_agree(sunder_record_item(first, "options"),
                                sunder_record_item(other, "options"), ignored, error);
}

static bool check_part(const part *first, const cJSON *first_record, const part *other,
                       const cJSON *other_record, sunder_error *error)
{
    sunder_error difference;
    if (other->shares != first->shares)
        sunder_fail(&difference, "the number of shares was %u, not %u", first->shares,
                    other->shares);
    else if (records_agree(first_record, other_record, &difference))
        return true;
    return sunder_fail(error, "%s:%d: does not go with %s:%d, of the same task: %s", other->file,
                       other->line, first->file, first->line, difference.message);
}

/* Of two runs of one share, the first stands unless the second came to more. */
static bool supersedes(const cJSON *later, const cJSON *earlier)
{
    if (!earlier)
        return true;
    const sunder_status was = sunder_record_status(earlier);
    const sunder_status is = sunder_record_status(later);
    return was != SUNDER_SOLVED && (was == SUNDER_INTERRUPTED || was == SUNDER_ERROR ||
                                    is == SUNDER_SOLVED || is == SUNDER_EXHAUSTED);
}

cJSON *sunder_merger_combine(const sunder_merger *merger, size_t task, sunder_error *error)
{
    const parts *all = &merger->tasks.items[task];
    const part *first = all->items;
    cJSON *records = cJSON_CreateArray();
    cJSON **shares = SUNDER_NEW(cJSON *, first->shares);
    bool fit = true;
    for (const part *next = first; fit && next < first + all->count; next++) {
        cJSON *record = sunder_record_parse(next->text, strlen(next->text));
        cJSON_AddItemToArray(records, record);
        /* Printing escapes control characters, so a record may have grown past the limit. */
        fit = record ? check_part(first, records->child, next, record, error)
                     : sunder_fail(error, "%s:%d: the record is too large", next->file, next->line);
        if (fit && supersedes(record, shares[next->share]))
            shares[next->share] = record;
    }
    cJSON *merged = fit ? sunder_combine_shares(shares, first->shares) : NULL;
    /* Nameless copies of a task end in any order, so only one file's names are sure to differ. */
    if (merged)
        cJSON_SetValuestring(sunder_record_item(merged, "task"),
                             sunder_record_text(records->child, "task"));
    free(shares);
    cJSON_Delete(records);
    return merged;
}
