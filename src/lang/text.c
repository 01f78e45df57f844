#include "lang/text.h"

#include <string.h>
#include <utf8proc.h>

#include "base/memory.h"

enum {
    LAST_ESCAPABLE = 0x2ffff,
    STRIDE = 32, /* places that a search rules out at once */
};

/* Whether the part's first, middle and last character fit at any of the next places. The loop
 * vectorises, and in a long text the first character alone fits far too often. */
static bool may_start_within(const wchar_t *places, sunder_string part)
{
    const wchar_t *wanted = part.characters;
    const size_t last = part.length - 1;
    int fits = 0;
    for (size_t i = 0; i < STRIDE; i++)
        fits |= (places[i] == wanted[0]) & (places[i + last / 2] == wanted[last / 2]) &
                (places[i + last] == wanted[last]);
    return fits;
}

int64_t sunder_string_find(sunder_string whole, sunder_string part, size_t start)
{
    if (start > whole.length || part.length > whole.length - start)
        return -1;
    if (part.length == 0)
        return (int64_t)start;
    const size_t end = whole.length - part.length + 1;
    for (; start < end; start += STRIDE) {
        if (end - start >= STRIDE && !may_start_within(whole.characters + start, part))
            continue;
        for (size_t i = start; i < SUNDER_MIN(start + STRIDE, end); i++)
            if (whole.characters[i] == part.characters[0] && sunder_string_has_at(whole, part, i))
                return (int64_t)i;
    }
    return -1;
}

const sunder_string *sunder_string_decode(sunder_arena *arena, const char *bytes, size_t size)
{
    const sunder_string *string = NULL;
    wchar_t *characters = sunder_string_new(arena, size, &string);
    const utf8proc_ssize_t length =
        utf8proc_decompose((const utf8proc_uint8_t *)bytes, (utf8proc_ssize_t)size,
                           (utf8proc_int32_t *)characters, (utf8proc_ssize_t)size, 0);
    ((sunder_string *)string)->length = (size_t)length;
    return length < 0 ? NULL : string;
}

static void encode(sunder_buffer *out, wchar_t character)
{
    utf8proc_uint8_t bytes[4];
    sunder_buffer_add(out, bytes, (size_t)utf8proc_encode_char(character, bytes));
}

void sunder_string_encode(sunder_buffer *out, sunder_string string)
{
    sunder_buffer_text(out, "");
    for (size_t i = 0; i < string.length; i++)
        encode(out, string.characters[i]);
}

static bool is_unprintable(wchar_t character)
{
    const utf8proc_category_t category = utf8proc_category(character);
    return category == UTF8PROC_CATEGORY_CC || category == UTF8PROC_CATEGORY_CS;
}

void sunder_string_print_json(sunder_buffer *out, sunder_string string)
{
    sunder_buffer_text(out, "\"");
    for (size_t i = 0; i < string.length; i++) {
        const wchar_t character = string.characters[i];
        if (character == '"' || character == '\\')
            sunder_buffer_text(out, "\\");
        if (is_unprintable(character))
            sunder_buffer_format(out, "\\u%04x", (unsigned)character);
        else
            encode(out, character);
    }
    sunder_buffer_text(out, "\"");
}

static int hex_digit(wchar_t character)
{
    static const wchar_t digits[] = L"0123456789abcdef0123456789ABCDEF";
    const wchar_t *found = wmemchr(digits, character, SUNDER_LENGTH(digits) - 1);
    return found ? (int)(found - digits) % 16 : -1;
}

/* The length of the escape that `text` starts with, or 0. The text ends with a quote. */
static size_t read_escape(const wchar_t *text, wchar_t *character)
{
    if (text[0] != '\\' || text[1] != 'u')
        return 0;
    const bool braced = text[2] == '{';
    const wchar_t *digits = text + 2 + braced;
    size_t count = 0;
    wchar_t code = 0;
    for (; count < (braced ? 5U : 4U) && hex_digit(digits[count]) >= 0; count++)
        code = code * 16 + hex_digit(digits[count]);
    if (braced ? count == 0 || digits[count] != '}' || code > LAST_ESCAPABLE : count < 4)
        return 0;
    *character = code;
    return count + (braced ? 4 : 2);
}

const sunder_string *sunder_string_parse(sunder_arena *arena, const char *literal)
{
    sunder_string *string = (sunder_string *)sunder_string_decode(arena, literal, strlen(literal));
    if (!string)
        return NULL;
    wchar_t *characters = (wchar_t *)string->characters;
    size_t length = 0;
    for (size_t i = 1; i + 1 < string->length; length++) {
        wchar_t character = characters[i];
        const size_t taken = character == '"' ? 2 : read_escape(characters + i, &character);
        characters[length] = character;
        i += SUNDER_MAX(taken, 1);
    }
    string->length = length;
    return string;
}

void sunder_string_print(sunder_buffer *out, sunder_string string, bool ascii)
{
    sunder_buffer_text(out, "\"");
    for (size_t i = 0; i < string.length; i++) {
        const wchar_t character = string.characters[i];
        if (character == '"')
            sunder_buffer_text(out, "\"\"");
        else if (character == '\\' || is_unprintable(character) ||
                 (ascii && character > '~' && character <= LAST_ESCAPABLE))
            sunder_buffer_format(out, "\\u{%x}", (unsigned)character);
        else
            encode(out, character);
    }
    sunder_buffer_text(out, "\"");
}
