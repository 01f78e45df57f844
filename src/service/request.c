#include "service/request.h"

#include <stdlib.h>

#include "base/allowance.h"
#include "base/clock.h"
#include "base/file.h"
#include "service/protocol.h"
#include "task/completions.h"
#include "task/json.h"
#include "task/sygus/sygus.h"

static const cJSON *member(const sunder_document *document, const char *key)
{
    const cJSON *node = cJSON_GetObjectItemCaseSensitive(document->root, key);
    return cJSON_IsNull(node) ? NULL : node;
}

/* As it was written, since a double would round it. */
static const char *number_text(const sunder_document *document, const cJSON *node, size_t *length)
{
    const char *text = sunder_document_place(document, node);
    *length = strspn(text, "0123456789+-.eE");
    return text;
}

static bool read_id(sunder_request *request, const sunder_document *document, sunder_error *error)
{
    const cJSON *node = member(document, "id");
    if (!node)
        return true;
    const double exact = 0x1p53;
    const double number = cJSON_GetNumberValue(node);
    sunder_buffer id = {0};
    if (cJSON_IsString(node) && strlen(node->valuestring) <= SUNDER_LONGEST_ID)
        id.items = cJSON_PrintUnformatted(node);
    else if (number > -exact && number < exact && number == (double)(int64_t)number)
        sunder_buffer_format(&id, "%lld", (long long)number);
    request->id = id.items;
    return request->id ||
           sunder_fail(error, "\"id\" must be an integer below 2^53, or a string of up to %d bytes",
                       SUNDER_LONGEST_ID);
}

static bool read_flag(const sunder_document *document, const char *key, bool *flag,
                      sunder_error *error)
{
    const cJSON *node = member(document, key);
    *flag = cJSON_IsTrue(node);
    return !node || cJSON_IsBool(node) || sunder_fail(error, "\"%s\" must be true or false", key);
}

static bool read_value(sunder_request *request, const sunder_document *document,
                       const sunder_option *option, const cJSON *node, sunder_error *error)
{
    if (!cJSON_IsString(node) && !cJSON_IsNumber(node))
        return sunder_fail(error, "--%s takes a string or a number, not %s", option->name,
                           sunder_json_kind(node));
    size_t length = cJSON_IsString(node) ? strlen(node->valuestring) : 0;
    const char *text =
        cJSON_IsString(node) ? node->valuestring : number_text(document, node, &length);
    return sunder_service_policy_set(
        option, &request->options, sunder_arena_string(&request->task->arena, text, length), error);
}

static bool read_option(sunder_request *request, const sunder_document *document, const cJSON *node,
                        sunder_error *error)
{
    const sunder_option *option = sunder_option_find(node->string, strlen(node->string));
    if (!option)
        return sunder_fail(error, "unknown option \"%s\"", node->string);
    if (cJSON_IsNull(node) || (!option->placeholder && cJSON_IsFalse(node)))
        return true;
    if (!option->placeholder)
        return cJSON_IsTrue(node)
                   ? sunder_service_policy_set(option, &request->options, NULL, error)
                   : sunder_fail(error, "--%s takes true or false", option->name);
    if (option->kind == SUNDER_OPTION_SKETCH) /* the request's replace the service's */
        request->options.settings.sketches.count = 0;
    if (option->kind != SUNDER_OPTION_SKETCH || !cJSON_IsArray(node))
        return read_value(request, document, option, node, error);
    for (const cJSON *item = node->child; item; item = item->next)
        if (!read_value(request, document, option, item, error))
            return false;
    return true;
}

static bool read_options(sunder_request *request, const sunder_document *document,
                         const sunder_service_policy *policy, sunder_error *error)
{
    const cJSON *options = member(document, "options");
    if (options && !cJSON_IsObject(options))
        return sunder_fail(error, "\"options\" must be an object, not %s",
                           sunder_json_kind(options));
    request->options = policy->defaults;
    for (const cJSON *node = options ? options->child : NULL; node; node = node->next)
        if (!read_option(request, document, node, error))
            return false;
    return sunder_service_policy_settle(policy, &request->options, error);
}

static sunder_task *read_sygus(const sunder_document *document, const char *name,
                               sunder_error *error)
{
    static const char *const replaced[] = {"examples", "tests", "type", "dsl", "sketch"};
    for (size_t i = 0; i < SUNDER_LENGTH(replaced); i++)
        if (member(document, replaced[i])) {
            sunder_fail(error, "\"sygus\" is a whole task, so it takes no \"%s\"", replaced[i]);
            return NULL;
        }
    const char *text = cJSON_GetStringValue(member(document, "sygus"));
    if (!text) {
        sunder_fail(error, "\"sygus\" must be a string: the text of a SyGuS file");
        return NULL;
    }
    sunder_task *task = sunder_sygus_parse(text, name, error);
    if (!task)
        sunder_fail_in(error, "sygus");
    const cJSON *proposals = task ? member(document, "proposals") : NULL;
    if (!proposals || sunder_task_parse_completions(task, document, proposals, error))
        return task;
    sunder_task_free(task);
    return NULL;
}

static bool read_task(sunder_request *request, const sunder_document *document, const char *name,
                      const sunder_service_policy *policy, sunder_error *error)
{
    const char *own = cJSON_GetStringValue(member(document, "name"));
    request->name = sunder_copy_string(own && *own ? own : name);
    request->task = member(document, "sygus") ? read_sygus(document, request->name, error)
                                              : sunder_document_task(document, name, error);
    return request->task && sunder_service_policy_admits(policy, request->task, error) &&
           read_options(request, document, policy, error) &&
           read_flag(document, "progress", &request->progress, error) &&
           read_flag(document, "text", &request->text, error);
}

static bool read_cancel(sunder_request *request, const sunder_document *document,
                        sunder_error *error)
{
    const cJSON *name = member(document, "task");
    if (name && !cJSON_IsString(name))
        return sunder_fail(error, "\"task\" must be a string, not %s", sunder_json_kind(name));
    request->name = name ? sunder_copy_string(name->valuestring) : NULL;
    return read_flag(document, "all", &request->all, error);
}

/* A misspelt key must not turn the cancelling of one task into that of many. */
static bool check_command_keys(const sunder_document *document, sunder_error *error)
{
    for (const cJSON *node = document->root->child; node; node = node->next) {
        const char *key = node->string;
        if (strcmp(key, "command") != 0 && strcmp(key, "id") != 0 && strcmp(key, "task") != 0 &&
            strcmp(key, "all") != 0)
            return sunder_fail(error, "a command has no key \"%s\"", key);
    }
    return true;
}

static bool read_command(sunder_request *request, const sunder_document *document,
                         sunder_error *error)
{
    static const char *const names[] = {
        [SUNDER_REQUEST_STATUS] = "status",
        [SUNDER_REQUEST_CANCEL] = "cancel",
        [SUNDER_REQUEST_SHUTDOWN] = "shutdown",
    };
    const char *name = cJSON_GetStringValue(member(document, "command"));
    for (size_t kind = SUNDER_REQUEST_STATUS; name && kind < SUNDER_LENGTH(names); kind++) {
        if (strcmp(name, names[kind]) == 0) {
            request->kind = (sunder_request_kind)kind;
            return check_command_keys(document, error) &&
                   (kind != SUNDER_REQUEST_CANCEL || read_cancel(request, document, error));
        }
    }
    return sunder_fail(error, "\"command\" must be \"status\", \"cancel\" or \"shutdown\"");
}

bool sunder_request_parse(sunder_request *request, sunder_line line, const char *name,
                          const sunder_service_policy *policy, sunder_error *error)
{
    *request = (sunder_request){0};
    if (!line.text)
        return sunder_fail(error, "a request may take at most %d MiB",
                           SUNDER_LONGEST_REQUEST >> 20);
    /* Its own --timeout is not known yet, and running searches may hold the rest of the memory. */
    SUNDER_ALLOW(0, policy->memory / 4);
    const double started_at = sunder_now();
    sunder_document document;
    if (!sunder_check_encoding(line.text, line.text + line.length, error) ||
        !sunder_document_parse(line.text, &document, error))
        return false;
    const bool parsed =
        read_id(request, &document, error) &&
        (member(&document, "command") ? read_command(request, &document, error)
                                      : read_task(request, &document, name, policy, error));
    cJSON_Delete(document.root);
    if (request->task)
        request->task->reading_seconds = sunder_now() - started_at;
    return parsed;
}

void sunder_request_release(sunder_request *request)
{
    free(request->id);
    free(request->name);
    sunder_task_free(request->task);
}
