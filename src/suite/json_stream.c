#include "suite/json_stream.h"

#include <string.h>

sunder_stream sunder_stream_open(const char *text, size_t length)
{
    return (sunder_stream){.next = text, .end = text + length, .line = 1, .column = 1};
}

static void advance(sunder_stream *stream, const char *place)
{
    for (; stream->next < place; stream->next++) {
        if (*stream->next == '\n') {
            stream->line++;
            stream->column = 1;
        } else {
            stream->column += ((unsigned char)*stream->next & 0xc0) != 0x80;
        }
    }
}

/* A comma too many or too few between two tasks leaves no doubt, so it is no error. */
bool sunder_stream_seek(sunder_stream *stream)
{
    static const char byte_order_mark[] = "\xef\xbb\xbf"; /* left where files were joined */
    for (;;) {
        advance(stream, stream->next + strspn(stream->next, SUNDER_JSON_SPACE ","));
        if (*stream->next == (stream->in_array ? ']' : '[')) {
            stream->in_array = !stream->in_array;
            advance(stream, stream->next + 1);
        } else if (sunder_starts_with(stream->next, byte_order_mark)) {
            stream->next += strlen(byte_order_mark);
        } else {
            return *stream->next || stream->in_array;
        }
    }
}

/* Whether the line opens a task: an object that is indented no further than the one at the
 * stream's place, or whose first key is a task's. */
static bool opens_task(const sunder_stream *stream, const char *line)
{
    const char *brace = line + strspn(line, " \t");
    if (*brace != '{')
        return false;
    const char *key = brace + 1 + strspn(brace + 1, SUNDER_JSON_SPACE);
    return brace - line < stream->column || sunder_starts_with(key, "\"name\"") ||
           sunder_starts_with(key, "\"examples\"");
}

/* Where a broken task ends: before a line that opens another or, in an array, with its braces. */
static const char *end_of_broken(const sunder_stream *stream)
{
    const char *next = stream->next;
    int depth = 0;
    while (*next) {
        const char byte = *next;
        next = byte == '"' ? sunder_json_skip_string(next) : next + 1;
        depth += (byte == '{') - (byte == '}');
        if (byte == '\n' && opens_task(stream, next))
            break;
        if (stream->in_array && depth == 0 && (byte == '}' || byte == ','))
            break;
    }
    return next;
}

bool sunder_stream_take(sunder_stream *stream, sunder_document *document, sunder_error *error)
{
    const char *start = stream->next;
    const bool may_be_task = *start == '{' || stream->in_array;
    *document = may_be_task ? sunder_document_scan(start, (size_t)(stream->end - start))
                            : (sunder_document){.text = start, .end = start};
    if (document->root) {
        advance(stream, document->end);
        return true;
    }
    advance(stream, end_of_broken(stream));
    stream->in_array &= *stream->next != '\0';
    if (!may_be_task)
        return sunder_fail_at(
            error, start, start,
            "expected a task: a JSON object with \"examples\"; titles, comments "
            "and code fences are not JSON, and a table's name ends in .csv or .tsv");
    return sunder_document_fail(document, stream->next, error);
}
