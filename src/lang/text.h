/* Strings: sequences of Unicode code points, and the ways in which they are written. */
#pragma once

#include <wchar.h>

#include "base/arena.h"
#include "base/buffer.h"
#include "sunder/plugin.h"

_Static_assert(sizeof(wchar_t) == 4, "a wide character must hold any code point");

/* Makes `*string` a new one and returns its characters, for the caller to fill. */
static inline wchar_t *sunder_string_new(sunder_arena *arena, size_t length,
                                         const sunder_string **string)
{
    sunder_string *made = sunder_arena_allocate(arena, sizeof *made + length * sizeof(wchar_t));
    wchar_t *characters = (wchar_t *)(made + 1);
    *made = (sunder_string){length, characters};
    *string = made;
    return characters;
}

static inline sunder_string sunder_string_part(sunder_string string, size_t start, size_t length)
{
    return (sunder_string){length, string.characters + start};
}

static inline sunder_string sunder_string_from(sunder_string string, size_t start)
{
    return sunder_string_part(string, start, string.length - start);
}

static inline size_t sunder_common_prefix(sunder_string a, sunder_string b)
{
    size_t length = 0;
    while (length < a.length && length < b.length && a.characters[length] == b.characters[length])
        length++;
    return length;
}

/* Whether `part` occurs at `start`, which is at most the length of `whole`. */
static inline bool sunder_string_has_at(sunder_string whole, sunder_string part, size_t start)
{
    if (part.length > whole.length - start)
        return false;
    for (size_t i = 0; i < part.length; i++)
        if (whole.characters[start + i] != part.characters[i])
            return false;
    return true;
}

static inline bool sunder_string_ends_with(sunder_string whole, sunder_string part)
{
    return part.length <= whole.length &&
           sunder_string_has_at(whole, part, whole.length - part.length);
}

/* The first place from `start` on where `part` occurs, or -1. */
int64_t sunder_string_find(sunder_string whole, sunder_string part, size_t start);

/* NULL if the bytes are not UTF-8. */
const sunder_string *sunder_string_decode(sunder_arena *arena, const char *bytes, size_t size);
void sunder_string_encode(sunder_buffer *out, sunder_string string);
void sunder_string_print_json(sunder_buffer *out, sunder_string string);

/* Literals are SMT-LIB's: "" is a quote, and \u{a} or \u000a is that code point. `literal` comes
 * with its quotes. NULL if it is not UTF-8. */
const sunder_string *sunder_string_parse(sunder_arena *arena, const char *literal);
/* With `ascii`, escapes all else too, as other SMT-LIB readers need. */
void sunder_string_print(sunder_buffer *out, sunder_string string, bool ascii);
