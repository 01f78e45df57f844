#include "service/reply.h"

#include <stdlib.h>

#include "task/record.h"
#include "task/report.h"

static cJSON *with_id(const char *id, cJSON *reply)
{
    if (id)
        cJSON_InsertItemInArray(
            reply, 0, cJSON_DetachItemViaPointer(reply, cJSON_AddRawToObject(reply, "id", id)));
    return reply;
}

cJSON *sunder_reply_begin(const char *id, const char *event)
{
    cJSON *reply = with_id(id, cJSON_CreateObject());
    cJSON_AddStringToObject(reply, "event", event);
    return reply;
}

void sunder_reply_result(sunder_buffer *out, const sunder_request *request, const sunder_task *task,
                         const sunder_result *result)
{
    cJSON *record = sunder_record_of_task(task->name, task, result);
    sunder_options_record(&request->options, SUNDER_SOLVE, record);
    if (request->text) {
        sunder_buffer text = {0};
        sunder_print_result(&text, task, result);
        cJSON_AddStringToObject(record, "text", text.items);
        free(text.items);
    }
    sunder_record_finish(out, with_id(request->id, record));
}

void sunder_reply_error(sunder_buffer *out, const char *id, const char *name, const char *message)
{
    const sunder_result result = {.status = SUNDER_ERROR, .message = message};
    cJSON *record = sunder_record_of_task(name, NULL, &result);
    sunder_record_add_integer(record, "format", SUNDER_RECORD_FORMAT);
    sunder_record_finish(out, with_id(id, record));
}

void sunder_reply_progress(sunder_buffer *out, const sunder_request *request,
                           const sunder_task *task, const sunder_result *result)
{
    cJSON *reply = sunder_reply_begin(request->id, "progress");
    cJSON_AddStringToObject(reply, "task", task->name);
    sunder_record_add_effort(reply, result);
    sunder_record_add_integer(reply, "examples", task->examples.count);
    if (result->partial)
        sunder_record_add_integer(reply, "examples_passed", result->partial->examples_passed);
    sunder_record_finish(out, reply);
}
