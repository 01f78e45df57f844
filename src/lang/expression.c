#include "lang/expression.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/names.h"

#define SPACE " \t\r\n\f\v"

typedef struct reader {
    sunder_arena *arena;
    const char *text;
    const char *next;
    SUNDER_VECTOR(sunder_expression) open; /* the items of the lists that are not closed yet */
    sunder_error *error;
} reader;

static void skip_blanks(reader *in)
{
    for (in->next += strspn(in->next, SPACE); *in->next == ';'; in->next += strspn(in->next, SPACE))
        in->next += strcspn(in->next, "\r\n");
}

/* A "string", in which two quotes stand for one, or a |symbol|. */
static bool read_quoted(reader *in, sunder_expression *expression)
{
    const char *place = in->next;
    do {
        const char *end = strchr(in->next + 1, *place);
        if (!end)
            return sunder_fail_at(in->error, in->text, place, "this '%c' is never closed", *place);
        in->next = end + 1;
    } while (*place == '"' && *in->next == '"');
    expression->atom = sunder_arena_string(in->arena, place, (size_t)(in->next - place));
    return true;
}

/* Word processors, web pages and joined files bring characters that pass for others, or for none.
 */
static bool check_lookalikes(reader *in, const sunder_expression *word)
{
    static const char *const lookalikes[][2] = {
        {"\xc2\xa0", "a no-break space; type a plain one"},
        {"“", "a curly quote; type a straight one"},
        {"”", "a curly quote; type a straight one"},
        {"\xe2\x80\x8b", "a zero-width space; remove it"},
        {SUNDER_BYTE_ORDER_MARK, "a byte-order mark, which editors do not show; remove it"},
    };
    for (const char *byte = word->atom; *byte; byte++)
        for (size_t i = 0; !isascii(*byte) && i < SUNDER_LENGTH(lookalikes); i++)
            if (sunder_starts_with(byte, lookalikes[i][0]))
                return sunder_fail_at(in->error, in->text, word->place + (byte - word->atom),
                                      "this is %s", lookalikes[i][1]);
    return true;
}

static bool read_items(reader *in, int depth, sunder_expression *list);

static bool read_expression(reader *in, int depth, sunder_expression *expression)
{
    const char *place = in->next;
    *expression = (sunder_expression){.place = place};
    if (*place == '"' || *place == '|')
        return read_quoted(in, expression);
    if (*place != '(') {
        in->next += strcspn(place, SPACE "();\"");
        expression->atom = sunder_arena_string(in->arena, place, (size_t)(in->next - place));
        return check_lookalikes(in, expression);
    }
    if (depth == SUNDER_MAX_NESTING)
        return sunder_fail_at(in->error, in->text, place,
                              "parentheses nest deeper than the limit of %d", SUNDER_MAX_NESTING);
    in->next++;
    if (!read_items(in, depth + 1, expression))
        return false;
    if (*in->next != ')')
        return sunder_fail_at(in->error, in->text, place, "this '(' is never closed");
    in->next++;
    return true;
}

/* Reads up to a closing parenthesis or the end. */
static bool read_items(reader *in, int depth, sunder_expression *list)
{
    const size_t first = in->open.count;
    for (skip_blanks(in); *in->next && *in->next != ')'; skip_blanks(in)) {
        sunder_expression item;
        if (!read_expression(in, depth, &item))
            return false;
        SUNDER_PUSH(&in->open, item);
    }
    list->count = in->open.count - first;
    if (list->count > 0)
        list->items =
            sunder_arena_copy(in->arena, in->open.items + first, list->count * sizeof *list);
    in->open.count = first;
    return true;
}

bool sunder_expression_read(sunder_arena *arena, const char *text, sunder_expression *all,
                            sunder_error *error)
{
    reader in = {.arena = arena, .text = text, .next = text, .error = error};
    *all = (sunder_expression){.place = text};
    const bool read = read_items(&in, 0, all);
    free(in.open.items);
    return read && (!*in.next || sunder_fail_at(error, text, in.next, "this ')' closes nothing"));
}

bool sunder_expression_starts_with(const sunder_expression *expression, const char *atom)
{
    return expression->count > 0 && expression->items[0].atom &&
           strcmp(expression->items[0].atom, atom) == 0;
}

void sunder_expression_print(sunder_buffer *out, const sunder_expression *expression)
{
    sunder_buffer_text(out, expression->atom ? expression->atom : "(");
    for (size_t i = 0; i < expression->count; i++) {
        sunder_buffer_text(out, i ? " " : "");
        sunder_expression_print(out, &expression->items[i]);
    }
    sunder_buffer_text(out, expression->atom ? "" : ")");
}

const char *sunder_expression_text(sunder_arena *arena, const sunder_expression *expression)
{
    sunder_buffer out = {0};
    sunder_expression_print(&out, expression);
    return sunder_buffer_finish(&out, arena);
}
