#include "llm/reply.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#include "base/names.h"
#include "task/completions.h"

enum {
    ESCAPE_LENGTH = sizeof "\\u0000" - 1
};

/* The number in a \u escape, or -1 if the text starts with none. */
static long escaped_unit(const char *text)
{
    char digits[5] = {0};
    if (!sunder_starts_with(text, "\\u") || strnlen(text, ESCAPE_LENGTH) < ESCAPE_LENGTH)
        return -1;
    return strtol(memcpy(digits, text + 2, 4), NULL, 16);
}

/* cJSON ends a string at a NUL, and refuses a whole text for half of a surrogate pair. Returns the
 * length of the escape. */
static size_t mend_escape(char *text)
{
    const long unit = escaped_unit(text);
    if (unit < 0)
        return text[1] == '\\' ? 2 : 1;
    if ((unit & ~0x3ff) == 0xd800 && (escaped_unit(text + ESCAPE_LENGTH) & ~0x3ff) == 0xdc00)
        return (size_t)2 * ESCAPE_LENGTH;
    if (unit == 0 || (unit & ~0x7ff) == 0xd800)
        memcpy(text, (char[]){"\\u003f"}, ESCAPE_LENGTH);
    return ESCAPE_LENGTH;
}

static size_t mend_character(char *text, const char *end)
{
    utf8proc_int32_t point;
    const utf8proc_ssize_t length = utf8proc_iterate((const uint8_t *)text, end - text, &point);
    if (length > 0 && point != 0)
        return (size_t)length;
    *text = '?';
    return 1;
}

cJSON *sunder_chat_reply_parse(sunder_buffer *body)
{
    const char *end = body->items + body->count;
    for (char *next = body->items; next < end;)
        next += mend_character(next, end);
    for (char *next = strchr(body->items, '\\'); next; next = strchr(next, '\\'))
        next += mend_escape(next);
    return cJSON_Parse(body->items);
}

static const cJSON *member(const cJSON *object, const char *key)
{
    return cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, key) : NULL;
}

/* Empty unless the node is a string. */
static const char *text_of(const cJSON *node)
{
    const char *text = cJSON_GetStringValue(node);
    return text ? text : "";
}

static bool says(const cJSON *object, const char *key, const char *value)
{
    return strcmp(text_of(member(object, key)), value) == 0;
}

/* Some servers send a list of parts in place of a string. */
static void add_content(sunder_buffer *out, const cJSON *content)
{
    sunder_buffer_text(out, text_of(content));
    for (const cJSON *part = content ? content->child : NULL; part; part = part->next)
        sunder_buffer_text(out, text_of(member(part, "text")));
}

static void take_choice(const cJSON *choice, const sunder_endpoint *endpoint, cJSON *completions,
                        sunder_yield *yield)
{
    const cJSON *message = member(choice, "message");
    sunder_buffer content = {0};
    sunder_buffer redacted = {0};
    add_content(&content, member(message, "content"));
    sunder_endpoint_redact(endpoint, content.items, &redacted);
    yield->choices++;
    yield->cut_off += says(choice, "finish_reason", "length");
    if (redacted.count > SUNDER_MAX_COMPLETION_SIZE)
        yield->too_long++;
    else if (strspn(redacted.items, SUNDER_JSON_SPACE) < redacted.count)
        cJSON_AddItemToArray(completions, cJSON_CreateString(redacted.items));
    else if (!says(message, "refusal", "") || says(choice, "finish_reason", "content_filter"))
        yield->refused++;
    else
        yield->empty++;
    free(content.items);
    free(redacted.items);
}

bool sunder_chat_reply_take(const cJSON *reply, const sunder_endpoint *endpoint, uint64_t most,
                            cJSON *completions, sunder_yield *yield)
{
    const cJSON *choices = member(reply, "choices");
    if (!cJSON_IsArray(choices) || !choices->child)
        return false;
    for (const cJSON *choice = choices->child; choice && most > 0; choice = choice->next, most--)
        take_choice(choice, endpoint, completions, yield);
    const cJSON *tokens = member(member(reply, "usage"), "total_tokens");
    if (cJSON_IsNumber(tokens) && tokens->valueint > 0)
        yield->tokens += (uint64_t)tokens->valueint;
    return true;
}

static const char *find_message(const cJSON *reply, const char *body)
{
    /* Raw JSON could hold a secret in an escaped form, and a web page would be noise. */
    if (!reply)
        return strpbrk(body, "{<\\") ? "" : body;
    if (cJSON_IsArray(reply))
        reply = reply->child;
    const cJSON *error = member(reply, "error");
    const cJSON *detail = member(reply, "detail");
    const cJSON *places[] = {member(error, "message"), error, member(reply, "message"), detail,
                             member(cJSON_GetArrayItem(detail, 0), "msg")};
    for (size_t i = 0; i < SUNDER_LENGTH(places); i++)
        if (*text_of(places[i]))
            return text_of(places[i]);
    return "";
}

void sunder_chat_reply_explain(const cJSON *reply, const char *body,
                               const sunder_endpoint *endpoint, sunder_buffer *out)
{
    sunder_endpoint_redact(endpoint, find_message(reply, body), out);
    for (char *space = out->items; (space = strpbrk(space, "\t\r\n"));)
        *space = ' ';
}

bool sunder_chat_reply_is_out_of_quota(const cJSON *reply)
{
    const cJSON *error = member(reply, "error");
    return says(error, "code", "insufficient_quota") || says(error, "type", "insufficient_quota");
}
