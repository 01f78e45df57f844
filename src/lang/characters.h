/* Classes of Unicode characters, and their cases. None of it depends on the locale. */
#pragma once

#include <utf8proc.h>

#include "lang/text.h"

/* Every character is a letter, a digit, a space or a symbol. */
enum {
    SUNDER_LETTER = 1, /* also a combining mark, so that an accent stays with its word */
    SUNDER_DIGIT = 2,
    SUNDER_SPACE = 4,
    SUNDER_SYMBOL = 8,
    SUNDER_CAPITAL = 16, /* some letters are also this */
    SUNDER_ALPHANUMERIC = SUNDER_LETTER | SUNDER_DIGIT,
    SUNDER_VISIBLE = SUNDER_ALPHANUMERIC | SUNDER_SYMBOL,
};

static inline unsigned sunder_classes_of(wchar_t character)
{
    if (character == ' ' || (character >= '\t' && character <= '\r'))
        return SUNDER_SPACE;
    if (character >= 'a' && character <= 'z')
        return SUNDER_LETTER;
    if (character >= 'A' && character <= 'Z')
        return SUNDER_LETTER | SUNDER_CAPITAL;
    if (character < 0x80)
        return character >= '0' && character <= '9' ? SUNDER_DIGIT : SUNDER_SYMBOL;
    const utf8proc_category_t category = utf8proc_category(character);
    if (category == UTF8PROC_CATEGORY_LU || category == UTF8PROC_CATEGORY_LT)
        return SUNDER_LETTER | SUNDER_CAPITAL;
    if (category >= UTF8PROC_CATEGORY_LL && category <= UTF8PROC_CATEGORY_ME)
        return SUNDER_LETTER;
    if (category >= UTF8PROC_CATEGORY_ZS && category <= UTF8PROC_CATEGORY_ZP)
        return SUNDER_SPACE;
    return category == UTF8PROC_CATEGORY_ND ? SUNDER_DIGIT : SUNDER_SYMBOL;
}

static inline wchar_t sunder_lower(wchar_t character)
{
    if (character < 0x80)
        return character >= 'A' && character <= 'Z' ? character - 'A' + 'a' : character;
    return utf8proc_tolower(character);
}

/* One character for one, so ß stays: its capital form is next to unused. */
static inline wchar_t sunder_upper(wchar_t character)
{
    if (character < 0x80)
        return character >= 'a' && character <= 'z' ? character - 'a' + 'A' : character;
    return character == L'ß' ? character : utf8proc_toupper(character);
}

/* The first place from `start` on whose character is in none of the classes. */
static inline size_t sunder_run_end(sunder_string text, size_t start, unsigned classes)
{
    while (start < text.length && (sunder_classes_of(text.characters[start]) & classes))
        start++;
    return start;
}
