#include "store/record_file.h"

#include <errno.h>
#include <stdlib.h>

#include "base/file.h"
#include "base/json_document.h"
#include "base/names.h"

/* cJSON prints fifteen digits. */
#define FIRST_ROUNDED 1e15

static void keep_long_integers(const sunder_document *document, cJSON *parent)
{
    for (cJSON *node = parent->child; node; node = node->next) {
        keep_long_integers(document, node);
        if (!cJSON_IsNumber(node) || node->valuedouble < FIRST_ROUNDED)
            continue;
        const char *digits = sunder_document_place(document, node);
        const size_t length = strspn(digits, "0123456789.eE+-");
        node->type = cJSON_Raw;
        node->valuestring = memcpy(sunder_allocate(length + 1, 1), digits, length);
    }
}

static bool is_blank(const char *text, const char *end)
{
    return text + strspn(text, SUNDER_JSON_SPACE) >= end;
}

cJSON *sunder_record_parse(const char *text, size_t length)
{
    const sunder_document document = sunder_document_scan(text, length);
    if (!document.root || !is_blank(document.end, text + length)) {
        cJSON_Delete(document.root);
        return NULL;
    }
    keep_long_integers(&document, document.root);
    return document.root;
}

/* NaN unless the key holds one. */
static double number_at(const cJSON *record, const char *key)
{
    return cJSON_GetNumberValue(sunder_record_item(record, key));
}

const char *sunder_record_key(const cJSON *record)
{
    const char *identity = sunder_record_text(record, "identity");
    return identity ? identity : sunder_record_text(record, "task");
}

static bool check_record(const cJSON *record, sunder_error *error)
{
    if (!record)
        return sunder_fail(error, "not a record: each line should be one JSON object, in UTF-8");
    const double format = number_at(record, "format");
    if (format > SUNDER_RECORD_FORMAT)
        return sunder_fail(error, "format %g needs a later Sunder; this one reads up to format %d",
                           format, SUNDER_RECORD_FORMAT);
    const sunder_status status = sunder_record_status(record);
    const char *status_name = sunder_record_text(record, "status");
    const bool has_status = status_name && strcmp(status_name, sunder_status_name(status)) == 0;
    if (!(format >= 1 && sunder_record_text(record, "task") && has_status &&
          cJSON_IsObject(sunder_record_item(record, "options"))))
        return sunder_fail(error, "not a record: it needs a task, a status, options and a format");
    return status != SUNDER_SOLVED ||
           (sunder_record_text(record, "program") && number_at(record, "cost") >= 0) ||
           sunder_fail(error, "a solved record needs a program and its cost");
}

/* A torn line gets cut off, so with no record before it to vouch for the file, it must start as
 * ours do. A power cut can leave zeros where the data was to go. */
static bool could_be_torn(const char *line, size_t length, bool is_first)
{
    static const char start[] = "{\"task\":";
    if (memchr(line, '\n', length) || memchr(line, '\r', length))
        return false;
    return !is_first || strncmp(line, start, SUNDER_MIN(strlen(line), sizeof start - 1)) == 0;
}

bool sunder_record_file_read(sunder_record_file *file, sunder_record_visitor *visit, void *context,
                             sunder_error *error)
{
    char *line = NULL;
    size_t capacity = 0;
    ssize_t length = 0;
    int number = 0;
    bool good = true;
    bool has_records = false;
    while (good && (length = getline(&line, &capacity, file->stream)) > 0) {
        number++;
        const char *end = line + length;
        const char *text = sunder_skip_byte_order_mark(line);
        if (!is_blank(text, end)) {
            cJSON *record = sunder_record_parse(text, (size_t)(end - text));
            file->torn = !record && could_be_torn(text, (size_t)(end - text), !has_records);
            if (file->torn)
                break;
            good = check_record(record, error) && visit(context, record, number, error);
            has_records = true;
            cJSON_Delete(record);
        }
        file->intact += (size_t)length;
        file->unterminated = end[-1] != '\n';
    }
    if (!good)
        error->line = number;
    else if (ferror(file->stream))
        good = sunder_fail(error, "%s", strerror(errno));
    free(line);
    return good || sunder_fail_in(error, file->name);
}

bool sunder_options_agree(const cJSON *was, const cJSON *is, const char *const *ignored,
                          sunder_error *error)
{
    for (const cJSON *before = was->child; before; before = before->next) {
        const cJSON *now = sunder_record_item(is, before->string);
        if (!now || sunder_json_equal(before, now) || sunder_is_among(before->string, ignored))
            continue;
        char *values[] = {cJSON_PrintUnformatted(before), cJSON_PrintUnformatted(now)};
        sunder_fail(error, "--%s was %s, not %s", before->string,
                    cJSON_IsNull(before) ? "unset" : values[0],
                    cJSON_IsNull(now) ? "unset" : values[1]);
        cJSON_free(values[0]);
        cJSON_free(values[1]);
        return false;
    }
    return true;
}
