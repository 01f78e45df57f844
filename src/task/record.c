#include "task/record.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <utf8proc.h>

const char *sunder_status_name(sunder_status status)
{
    static const char *const names[] = {
        [SUNDER_SOLVED] = "solved",
        [SUNDER_EXHAUSTED] = "exhausted",
        [SUNDER_CONTRADICTORY] = "contradictory",
        [SUNDER_TIMEOUT] = "timeout",
        [SUNDER_LIMIT] = "limit",
        [SUNDER_INTERRUPTED] = "interrupted",
        [SUNDER_ERROR] = "error",
    };
    return names[status];
}

sunder_identity sunder_identity_of(const sunder_task *task)
{
    sunder_identity identity;
    snprintf(identity.text, sizeof identity.text, "%016" PRIx64 "%016" PRIx64, task->identity[0],
             task->identity[1]);
    return identity;
}

static cJSON *integer_item(uint64_t integer)
{
    char digits[32];
    snprintf(digits, sizeof digits, "%" PRIu64, integer);
    return cJSON_CreateRaw(digits);
}

static cJSON *seconds_item(double seconds)
{
    char digits[32];
    snprintf(digits, sizeof digits, "%.6f", seconds);
    return cJSON_CreateRaw(digits);
}

void sunder_record_add_integer(cJSON *record, const char *key, uint64_t integer)
{
    cJSON_AddItemToObject(record, key, integer_item(integer));
}

void sunder_record_add_seconds(cJSON *record, const char *key, double seconds)
{
    cJSON_AddItemToObject(record, key, seconds_item(seconds));
}

void sunder_record_add_effort(cJSON *record, const sunder_result *result)
{
    sunder_record_add_seconds(record, "seconds", result->seconds);
    sunder_record_add_integer(record, "programs", result->programs);
    sunder_record_add_integer(record, "ranks", (uint64_t)result->ranks);
    sunder_record_add_seconds(record, "cpu_seconds", result->cpu_seconds);
    sunder_record_add_integer(record, "peak_memory", result->peak_memory);
    if (result->cost_reached > 0 && result->cost_reached < SUNDER_COST_INFINITE)
        cJSON_AddNumberToObject(record, "cost_reached", sunder_cost_bits(result->cost_reached));
    if (result->dsl)
        cJSON_AddStringToObject(record, "dsl", result->dsl);
    if (result->message)
        cJSON_AddStringToObject(record, "message", result->message);
}

void sunder_record_add_origin(cJSON *record, uint64_t seed, cJSON *options)
{
    sunder_record_add_integer(record, "seed", seed);
    cJSON_AddItemToObject(record, "options", options);
    cJSON_AddStringToObject(record, "version", SUNDER_VERSION);
    sunder_record_add_integer(record, "format", SUNDER_RECORD_FORMAT);
}

static void add_answer(cJSON *record, const sunder_task *task, const sunder_answer *answer)
{
    cJSON_AddStringToObject(record, "program", answer->program);
    cJSON_AddNumberToObject(record, "cost", sunder_cost_bits(answer->cost));
    sunder_record_add_integer(record, "rank", (uint64_t)answer->rank);
    sunder_record_add_integer(record, "examples_passed", answer->examples_passed);
    if (task->tests.count > 0)
        sunder_record_add_integer(record, "tests_passed", answer->tests_passed);
}

static void add_solutions(cJSON *record, const sunder_result *result)
{
    cJSON *programs = cJSON_AddArrayToObject(record, "solutions");
    cJSON *costs = cJSON_AddArrayToObject(record, "solution_costs");
    for (uint32_t i = 0; i < result->solution_count; i++) {
        const sunder_answer *answer = &result->solutions[i];
        cJSON_AddItemToArray(programs, cJSON_CreateString(answer->program));
        cJSON_AddItemToArray(costs, cJSON_CreateNumber(sunder_cost_bits(answer->cost)));
    }
}

static void add_task(cJSON *record, const sunder_task *task, const sunder_result *result)
{
    if (result->solution_count > 0) {
        add_answer(record, task, &result->solutions[0]);
        add_solutions(record, result);
        if (task->completions.count > 0)
            cJSON_AddStringToObject(record, "found_by", result->proposed ? "proposal" : "search");
    } else if (result->partial) {
        add_answer(cJSON_AddObjectToObject(record, "partial"), task, result->partial);
    }
    sunder_record_add_integer(record, "examples", task->examples.count);
    if (task->tests.count > 0)
        sunder_record_add_integer(record, "tests", task->tests.count);
    if (task->completions.count > 0)
        sunder_record_add_integer(record, "proposals", task->completions.count);
    cJSON_AddStringToObject(record, "identity", sunder_identity_of(task).text);
}

static void add_loads(cJSON *record, const sunder_result *result)
{
    cJSON *programs = cJSON_AddArrayToObject(record, "rank_programs");
    cJSON *seconds = cJSON_AddArrayToObject(record, "rank_cpu_seconds");
    for (uint32_t i = 0; i < result->load_count; i++) {
        cJSON_AddItemToArray(programs, integer_item(result->loads[i].programs));
        cJSON_AddItemToArray(seconds, seconds_item(result->loads[i].cpu_seconds));
    }
}

cJSON *sunder_record_of_task(const char *name, const sunder_task *task, const sunder_result *result)
{
    cJSON *record = cJSON_CreateObject();
    cJSON_AddStringToObject(record, "task", name);
    cJSON_AddStringToObject(record, "status", sunder_status_name(result->status));
    if (task)
        add_task(record, task, result);
    sunder_record_add_effort(record, result);
    add_loads(record, result);
    sunder_record_add_seconds(record, "stop_seconds", result->stop_seconds);
    return record;
}

/* File names and arguments are any bytes at all, but JSON is UTF-8. And cJSON leaves the control
 * characters from U+007F on as they are, for a terminal to obey. */
static void add_as_utf8(sunder_buffer *out, const char *text)
{
    const char *pending = text;
    while (*text) {
        utf8proc_int32_t character = 0;
        const utf8proc_ssize_t size = utf8proc_iterate((const uint8_t *)text, -1, &character);
        if (size > 0 && (character < 0x7f || character > 0x9f)) {
            text += size;
            continue;
        }
        sunder_buffer_add(out, pending, (size_t)(text - pending));
        sunder_buffer_format(out, "\\u%04x", size > 0 ? (unsigned)character : 0xfffd);
        pending = text += SUNDER_MAX(size, 1);
    }
    sunder_buffer_text(out, pending);
}

void sunder_record_finish(sunder_buffer *out, cJSON *record)
{
    char *text = cJSON_PrintUnformatted(record);
    if (!text)
        abort(); /* out of memory: see base/memory.h */
    add_as_utf8(out, text);
    sunder_buffer_text(out, "\n");
    cJSON_free(text);
    cJSON_Delete(record);
}

cJSON *sunder_record_item(const cJSON *record, const char *key)
{
    return cJSON_GetObjectItemCaseSensitive(record, key);
}

const char *sunder_record_text(const cJSON *record, const char *key)
{
    return cJSON_GetStringValue(sunder_record_item(record, key));
}

/* Not by its type, since a long integer may have been turned into raw text that keeps its value. */
double sunder_record_number(const cJSON *record, const char *key)
{
    const cJSON *item = sunder_record_item(record, key);
    return item ? item->valuedouble : 0;
}

sunder_status sunder_record_status(const cJSON *record)
{
    const char *name = sunder_record_text(record, "status");
    for (sunder_status status = SUNDER_SOLVED; name && status < SUNDER_ERROR; status++)
        if (strcmp(name, sunder_status_name(status)) == 0)
            return status;
    return SUNDER_ERROR;
}
