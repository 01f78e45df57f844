#include "suite/json_stream.h"

#include <string.h>

#include "base/file.h"
#include "base/names.h"

enum {
    /* How far past its place the stream may have to look. Also enough of what is no object to tell
     * what it is. */
    LOOK_AHEAD = 4096,
    /* No task has so many objects within each other, without indenting them. */
    DEEPEST_UNINDENTED = 8,
};

/* A way through one task's text, by its quotes and braces alone. */
typedef struct walk {
    bool broken;   /* the task is known to be */
    int columns;   /* that come before it */
    size_t length; /* from the stream's place */
    int depth;
    char last; /* outside strings and spaces */
    bool quoted;
    bool escaped;
    bool ended;
} walk;

static const char *place_of(const sunder_json_stream *stream)
{
    return stream->window.text.items + stream->next;
}

static size_t bytes_left(const sunder_json_stream *stream)
{
    return stream->window.text.count - stream->next;
}

static void advance(sunder_json_stream *stream, size_t length)
{
    const char *next = place_of(stream);
    const char *end = next + length;
    stream->next += length;
    for (const char *line; (line = memchr(next, '\n', (size_t)(end - next))); next = line + 1) {
        stream->lines++;
        stream->columns = 0;
    }
    int columns = 0;
    for (; next < end; next++)
        columns += ((unsigned char)*next & 0xc0) != 0x80;
    stream->columns += columns;
}

/* Reads on if the window ends soon after so many bytes from the stream's place. */
static void look_past(sunder_json_stream *stream, size_t length)
{
    if (stream->window.ended || bytes_left(stream) > length + LOOK_AHEAD)
        return;
    sunder_window_slide(&stream->window, stream->next);
    stream->next = 0;
}

/* A comma too many or too few between two tasks leaves no doubt, so it is no error. Nor is a
 * byte-order mark, which is left where files were joined. */
static bool skip_separator(sunder_json_stream *stream)
{
    const char *next = place_of(stream);
    const size_t spaces = strspn(next, SUNDER_JSON_SPACE ",");
    if (spaces > 0) {
        advance(stream, spaces);
    } else if (*next == (stream->in_array ? ']' : '[')) {
        stream->in_array = !stream->in_array;
        advance(stream, 1);
    } else if (sunder_starts_with(next, SUNDER_BYTE_ORDER_MARK)) {
        stream->next += strlen(SUNDER_BYTE_ORDER_MARK);
    }
    return place_of(stream) > next;
}

bool sunder_json_stream_seek(sunder_json_stream *stream)
{
    do
        look_past(stream, 0);
    while (skip_separator(stream));
    return bytes_left(stream) > 0 || stream->in_array;
}

bool sunder_json_stream_has_more(const sunder_json_stream *stream)
{
    sunder_json_stream rest = *stream;
    while (skip_separator(&rest))
        continue;
    return bytes_left(&rest) > 0 || rest.in_array || !rest.window.ended;
}

/* Whether the line opens another task. After a broken one, that is any object that is indented no
 * further, or whose first key is a task's. Otherwise there must be no doubt. */
static bool opens_task(const walk *way, const char *line)
{
    const char *brace = line + strspn(line, " \t");
    if (*brace != '{')
        return false;
    const bool unindented = brace - line <= way->columns;
    if (!way->broken)
        return !strchr("[,:", way->last) || (unindented && way->depth >= DEEPEST_UNINDENTED);
    const char *key = brace + 1 + strspn(brace + 1, SUNDER_JSON_SPACE);
    return unindented || sunder_starts_with(key, "\"name\"") ||
           sunder_starts_with(key, "\"examples\"");
}

/* Whether the task ends with this byte. A string that is never closed ends with its line. */
static bool ends_task(walk *way, const char *byte, bool in_array)
{
    if (*byte == '\n') {
        way->quoted = way->escaped = false;
        return opens_task(way, byte + 1);
    }
    if (way->quoted) {
        way->quoted = way->escaped || *byte != '"';
        way->escaped = !way->escaped && *byte == '\\';
        return false;
    }
    if ((unsigned char)*byte > ' ')
        way->last = *byte;
    way->quoted = *byte == '"';
    way->depth += (*byte == '{') - (*byte == '}');
    return way->depth == 0 && (in_array || !way->broken) && (*byte == '}' || *byte == ',');
}

/* Passes over what cannot end the task, such as a list of numbers, but no further than `most`. */
static void hurry(walk *way, const char *text, size_t most)
{
    if (way->escaped || way->depth == 0)
        return;
    const size_t start = way->length;
    way->length = start + strcspn(text + start, "\"\\{}\n");
    way->length = SUNDER_MIN(way->length, most);
    size_t end = way->length;
    while (end > start && (unsigned char)text[end - 1] <= ' ')
        end--;
    if (end > start && !way->quoted)
        way->last = text[end - 1];
}

/* Goes on to the end of the task, a NUL or the end of the window, but no further than `most`. */
static void walk_on(sunder_json_stream *stream, walk *way, size_t most)
{
    look_past(stream, way->length);
    const char *text = place_of(stream);
    const size_t sure = stream->window.ended ? SIZE_MAX : bytes_left(stream) - LOOK_AHEAD;
    most = SUNDER_MIN(sure, most);
    while (!way->ended && way->length < most) {
        hurry(way, text, most - 1);
        way->ended = !text[way->length] || ends_task(way, text + way->length++, stream->in_array);
    }
}

bool sunder_json_stream_is_short(sunder_json_stream *stream, size_t length)
{
    walk way = {.columns = stream->columns};
    look_past(stream, length);
    walk_on(stream, &way, length);
    return way.ended;
}

/* Brings the whole task into the window, unless it is too large. */
static bool hold(sunder_json_stream *stream, walk *way, sunder_error *error)
{
    while (!way->ended) {
        walk_on(stream, way, SUNDER_MAX_DOCUMENT_SIZE + 1);
        if (!sunder_document_fits(way->ended ? place_of(stream) : NULL, way->length, error))
            return false;
    }
    return true;
}

/* Moves past the rest of a task that could not be held. Returns false. */
static bool skip(sunder_json_stream *stream, walk way, sunder_error *error)
{
    while (!way.ended) {
        advance(stream, way.length);
        way.length = 0;
        walk_on(stream, &way, SIZE_MAX);
    }
    advance(stream, way.length);
    stream->in_array &= bytes_left(stream) > 0;
    error->line = error->column = 1;
    return false;
}

/* Moves past so many bytes, and checks that they are text. A NUL ends the file, which is binary or
 * could not be read. */
static bool pass(sunder_json_stream *stream, size_t length, sunder_error *error)
{
    const char *start = place_of(stream);
    const bool nul = length < bytes_left(stream) && !start[length];
    advance(stream, nul ? bytes_left(stream) : length);
    stream->window.ended |= nul;
    stream->in_array &= !nul;
    if (nul && stream->window.failure)
        return sunder_fail_at(error, start, start + length, "%s", strerror(stream->window.failure));
    return sunder_check_encoding(start, start + length + nul, error);
}

/* Returns false. */
static bool step_over(sunder_json_stream *stream, sunder_document *document, sunder_error *error)
{
    const bool may_be_task = *place_of(stream) == '{' || stream->in_array;
    walk way = {.broken = true, .columns = stream->columns};
    if (!hold(stream, &way, error))
        return skip(stream, way, error);
    const char *start = place_of(stream);
    if (!pass(stream, way.length, error))
        return false;
    stream->in_array &= bytes_left(stream) > 0;
    *document = sunder_document_scan(start, way.length);
    cJSON_Delete(document->root);
    if (may_be_task)
        sunder_document_fail(document, start + way.length, error);
    else
        sunder_fail_at(error, start, start,
                       "expected a task: a JSON object with \"examples\"; titles, comments "
                       "and code fences are not JSON, and a table's name ends in .csv or .tsv");
    *document = (sunder_document){.text = start, .end = start + way.length};
    return false;
}

bool sunder_json_stream_take(sunder_json_stream *stream, sunder_document *document,
                             sunder_error *error)
{
    static const char nothing[] = "";
    *document = (sunder_document){.text = nothing, .end = nothing};
    walk way = {.columns = stream->columns};
    if (*place_of(stream) != '{')
        way.length = stream->in_array ? strnlen(place_of(stream), LOOK_AHEAD) : 0;
    else if (!hold(stream, &way, error)) /* In an array, a broken task may run on to the end. */
        return stream->in_array ? step_over(stream, document, error) : skip(stream, way, error);
    const sunder_document scanned = sunder_document_scan(place_of(stream), way.length);
    if (way.length == 0 || !scanned.root) {
        cJSON_Delete(scanned.root);
        return step_over(stream, document, error);
    }
    if (pass(stream, (size_t)(scanned.end - scanned.text), error))
        *document = scanned;
    else
        cJSON_Delete(scanned.root);
    return document->root;
}
