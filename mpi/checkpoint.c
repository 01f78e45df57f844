/* Every number but the format is written as a string, which no JSON library rounds. */
#include "mpi/checkpoint.h"

#include <cJSON.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

#define MICROSECONDS 1e6

static uint64_t fingerprint_of_settings(const sunder_job *job)
{
    const sunder_settings *settings = &job->settings;
    const sunder_search_settings *search = &job->problem.settings;
    /* Limits may change, except those that decide where bucket's lone shares meet. */
    const bool lone_slices = settings->shares && search->method == SUNDER_BUCKET;
    const uint64_t words[] = {
        search->method,
        search->prune,
        search->solutions,
        search->method == SUNDER_SQRT ? search->seed : 0,
        (uint64_t)search->cost_unit,
        (uint64_t)search->max_steps,
        settings->division,
        settings->share,
        settings->shares,
        lone_slices ? settings->search.memory : 0,
        lone_slices ? (uint64_t)search->max_cost : 0,
    };
    return XXH3_64bits(words, sizeof words);
}

static uint64_t fingerprint(const sunder_buffer *packed)
{
    return XXH3_64bits(packed->items, packed->count);
}

static uint64_t checksum(const cJSON *root)
{
    char *text = cJSON_PrintUnformatted(root);
    const uint64_t sum = XXH3_64bits(text, strlen(text));
    cJSON_free(text);
    return sum;
}

static uint64_t microseconds(double seconds)
{
    return (uint64_t)llround(seconds * MICROSECONDS);
}

static cJSON *new_word(uint64_t word)
{
    char digits[sizeof "18446744073709551615"];
    snprintf(digits, sizeof digits, "%" PRIu64, word);
    return cJSON_CreateString(digits);
}

static void put(cJSON *object, const char *key, uint64_t word)
{
    cJSON_AddItemToObject(object, key, new_word(word));
}

static const cJSON *member(const cJSON *object, const char *key)
{
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

static const char *text_of(const cJSON *node)
{
    return cJSON_IsString(node) ? node->valuestring : "";
}

static uint64_t word_of(const cJSON *node)
{
    return strtoull(text_of(node), NULL, 10);
}

static uint64_t get(const cJSON *object, const char *key)
{
    return word_of(member(object, key));
}

static void write_position(cJSON *object, const sunder_position *position)
{
    put(object, "cost", (uint64_t)position->cost);
    put(object, "place", position->place);
    put(object, "stored", position->stored);
    put(object, "pass", position->pass);
    put(object, "starved", position->starved);
    put(object, "boxed", position->boxed);
    put(object, "cramped", position->cramped);
    const bool adds_all = position->added_count > SUNDER_MAX_ADDED_EXAMPLES;
    put(object, "adds_all", adds_all);
    cJSON *added = cJSON_AddArrayToObject(object, "added");
    for (uint32_t i = 0; !adds_all && i < position->added_count; i++)
        cJSON_AddItemToArray(added, new_word(position->added[i]));
}

static sunder_position read_position(const cJSON *object, uint32_t examples)
{
    sunder_position position = {
        .cost = (sunder_cost)SUNDER_MIN(get(object, "cost"), (uint64_t)SUNDER_COST_INFINITE),
        .place = get(object, "place"),
        .stored = (uint32_t)get(object, "stored"),
        .pass = (uint32_t)get(object, "pass"),
        .starved = get(object, "starved"),
        .boxed = get(object, "boxed"),
        .cramped = get(object, "cramped"),
        .added_count = get(object, "adds_all") ? SUNDER_MAX_ADDED_EXAMPLES + 1 : 0,
    };
    const cJSON *added = member(object, "added");
    const cJSON *example = NULL;
    cJSON_ArrayForEach(example, added) if (word_of(example) < examples)
        sunder_position_add_example(&position, (uint32_t)word_of(example));
    return position;
}

static void write_shortlist(cJSON *array, const sunder_shortlist *list)
{
    for (size_t i = 0; i < list->entries.count; i++) {
        const sunder_entry *entry = &list->entries.items[i];
        cJSON *object = cJSON_CreateObject();
        cJSON_AddItemToArray(array, object);
        cJSON_AddStringToObject(object, "program", entry->program);
        put(object, "passed", entry->merit.passed);
        put(object, "order", (uint64_t)entry->merit.order);
        put(object, "cost", (uint64_t)entry->merit.cost);
        put(object, "gaps", entry->merit.gaps);
        put(object, "rank", (uint64_t)entry->rank);
    }
}

static void read_shortlist(const cJSON *array, sunder_shortlist *list)
{
    const cJSON *object = NULL;
    cJSON_ArrayForEach(object, array)
    {
        const sunder_merit merit = {get(object, "passed"), (sunder_cost)get(object, "order"),
                                    (sunder_cost)get(object, "cost"),
                                    .gaps = (uint32_t)get(object, "gaps")};
        sunder_shortlist_offer(list, merit, text_of(member(object, "program")),
                               (int)get(object, "rank"));
    }
}

const char *sunder_checkpoint_write(const sunder_job *job, double now, sunder_arena *arena)
{
    const sunder_position position = sunder_job_position(job);
    const sunder_usage usage = sunder_job_usage(job);
    cJSON *root = cJSON_CreateObject();
    cJSON_AddNumberToObject(root, "format", SUNDER_CHECKPOINT_FORMAT);
    cJSON_AddStringToObject(root, "version", SUNDER_VERSION);
    put(root, "examples", fingerprint(&job->problem.examples));
    put(root, "grammar", fingerprint(&job->problem.grammar));
    put(root, "settings", fingerprint_of_settings(job));
    write_position(cJSON_AddObjectToObject(root, "position"), &position);
    put(root, "width", job->width);
    put(root, "programs", usage.programs);
    put(root, "microseconds", microseconds(sunder_job_seconds(job, now)));
    put(root, "cpu_microseconds", microseconds(usage.cpu_seconds));
    put(root, "peak_memory", usage.peak_memory);
    put(root, "ranks", usage.ranks);
    write_shortlist(cJSON_AddArrayToObject(root, "solutions"), &job->solutions);
    write_shortlist(cJSON_AddArrayToObject(root, "partial"), &job->partial);
    put(root, "checksum", checksum(root));

    char *text = cJSON_PrintUnformatted(root);
    const char *line = sunder_arena_string(arena, text, strlen(text));
    cJSON_free(text);
    cJSON_Delete(root);
    return line;
}

/* Takes the checksum out of `root`. */
static bool is_intact(cJSON *root, sunder_error *error)
{
    const double format = cJSON_GetNumberValue(member(root, "format"));
    if (format > SUNDER_CHECKPOINT_FORMAT)
        return sunder_fail(error, "the checkpoint has format %g, and this Sunder reads format %d",
                           format, SUNDER_CHECKPOINT_FORMAT);
    const uint64_t expected = get(root, "checksum");
    cJSON_DeleteItemFromObjectCaseSensitive(root, "checksum");
    return (root && checksum(root) == expected) || sunder_fail(error, "the checkpoint is damaged");
}

static bool is_of_this_version(const cJSON *root)
{
    return strcmp(text_of(member(root, "version")), SUNDER_VERSION) == 0;
}

static bool has_same_grammar(const cJSON *root, const sunder_job *job)
{
    return get(root, "grammar") == fingerprint(&job->problem.grammar);
}

/* Another version may weigh the grammar differently, or give a lone share other programs. */
static bool is_outdated(const cJSON *root, const sunder_job *job)
{
    return !is_of_this_version(root) && (job->settings.shares || !has_same_grammar(root, job));
}

static bool suits(const cJSON *root, const sunder_job *job, sunder_error *error)
{
    if (get(root, "examples") != fingerprint(&job->problem.examples))
        return sunder_fail(error, "the checkpoint was made for other examples");
    if (get(root, "settings") != fingerprint_of_settings(job))
        return sunder_fail(error, "the checkpoint was made with another search; only limits such "
                                  "as --timeout, and the number of ranks, may change");
    if (is_of_this_version(root) && !has_same_grammar(root, job))
        return sunder_fail(error, "the checkpoint was made with another grammar; the DSL, the "
                                  "weights and the bounds must stay the same");
    return true;
}

static void restore(sunder_job *job, const cJSON *root)
{
    job->round.from = read_position(member(root, "position"), job->task->examples.count);
    /* Another version may cut a level into other slices. */
    if (!is_of_this_version(root))
        job->round.from.place = 0;
    job->width = (uint32_t)get(root, "width");
    job->earlier = (sunder_usage){
        .programs = get(root, "programs"),
        .cpu_seconds = (double)get(root, "cpu_microseconds") / MICROSECONDS,
        .peak_memory = get(root, "peak_memory"),
        .ranks = (uint32_t)get(root, "ranks"),
    };
    job->seconds_before = (double)get(root, "microseconds") / MICROSECONDS;
    const uint64_t limit = job->settings.max_programs;
    job->unallotted = limit - SUNDER_MIN(limit, job->earlier.programs);
    read_shortlist(member(root, "solutions"), &job->solutions);
    read_shortlist(member(root, "partial"), &job->partial);
}

/* A text that cannot be read never runs, and a task's own grammar derives only the right type. */
static bool check_programs(const sunder_job *job, const sunder_shortlist *list, sunder_error *error)
{
    const sunder_task *task = job->task;
    sunder_arena arena = {0};
    bool typed = true;
    for (size_t i = 0; typed && i < list->entries.count; i++) {
        const sunder_term *program =
            sunder_task_program(task, job->language, list->entries.items[i].program, &arena, error);
        typed = !program || task->grammar ||
                sunder_examples_check_type(&task->examples, program, &arena, error);
        sunder_arena_reset(&arena);
    }
    sunder_arena_release(&arena);
    return typed || sunder_fail_in(error, "a program in the checkpoint");
}

bool sunder_checkpoint_read(sunder_job *job, const char *text, sunder_error *error)
{
    cJSON *root = cJSON_ParseWithOpts(text, NULL, true);
    const bool usable = is_intact(root, error) && suits(root, job, error);
    if (usable && !is_outdated(root, job))
        restore(job, root);
    cJSON_Delete(root);
    return usable && check_programs(job, &job->solutions, error) &&
           check_programs(job, &job->partial, error);
}
