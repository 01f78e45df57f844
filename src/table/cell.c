#include "table/cell.h"

#include <csv.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

static bool is_negative_number(const char *text)
{
    const size_t whole = *text == '-' ? strspn(text + 1, "0123456789") : 0;
    const char *rest = text + 1 + whole;
    if (whole > 0 && (*rest == '.' || *rest == ','))
        rest += 1 + strspn(rest + 1, "0123456789");
    return whole > 0 && !*rest;
}

/* Spreadsheets may skip white space, and in East Asia they obey the full-width signs too. */
static bool is_formula(const char *text)
{
    static const char *const signs[] = {"=", "+", "-", "@", "＝", "＋", "－", "＠", "\t", "\r"};
    text += strspn(text, " \n");
    for (size_t i = 0; i < SUNDER_LENGTH(signs); i++)
        if (*text == *signs[i] && strncmp(text, signs[i], strlen(signs[i])) == 0)
            return !is_negative_number(text);
    return false;
}

static bool is_ascii(const char *text)
{
    while (*text && !(*text & 0x80))
        text++;
    return !*text;
}

const sunder_string *sunder_cell_read(sunder_arena *arena, const char *text)
{
    text += *text == '\'' && is_formula(text + 1);
    if (is_ascii(text))
        return sunder_string_decode(arena, text, strlen(text));
    char *composed = (char *)utf8proc_NFC((const utf8proc_uint8_t *)text);
    if (!composed)
        abort(); /* out of memory: see base/memory.h */
    const sunder_string *string = sunder_string_decode(arena, composed, strlen(composed));
    free(composed);
    return string;
}

/* A spreadsheet that expects another delimiter would start a cell there. */
static bool hides_formula(const char *text)
{
    while ((text = strpbrk(text, ",;\t")))
        if (is_formula(++text))
            return true;
    return false;
}

bool sunder_cell_needs_quotes(const char *text, char delimiter)
{
    const char special[] = {delimiter, '"', '\r', '\n', '\0'};
    return strpbrk(text, special) || *text == ' ' || (*text && text[strlen(text) - 1] == ' ') ||
           hides_formula(text);
}

void sunder_cell_write(sunder_buffer *out, const char *text, char delimiter, bool quoted)
{
    sunder_buffer guarded = {0};
    if (is_formula(text)) {
        sunder_buffer_format(&guarded, "'%s", text);
        text = guarded.items;
    }
    if (quoted || sunder_cell_needs_quotes(text, delimiter)) {
        const size_t size = strlen(text);
        const size_t room = 2 * size + 2;
        SUNDER_RESERVE(out, out->count + room + 1);
        out->count += csv_write(out->items + out->count, room, text, size);
        out->items[out->count] = '\0';
    } else {
        sunder_buffer_text(out, text);
    }
    free(guarded.items);
}
