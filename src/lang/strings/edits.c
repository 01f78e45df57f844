/* The primitives of the strings DSL that rewrite a string. */
#include "lang/builtin.h"
#include "lang/characters.h"
#include "lang/strings/cutter.h"

enum {
    LONGEST_DECOMPOSITION = 4
};

static const sunder_string nothing = {0, L""};

/* Cuts a string that is still being made off at `end`. */
static bool finish(sunder_value *result, const wchar_t *end)
{
    ((sunder_string *)result->string)->length = (size_t)(end - result->string->characters);
    return true;
}

/* A letter that follows a character of these classes is made small, and any other a capital. */
static bool give_capitalized(sunder_machine *machine, sunder_value *result, sunder_string text,
                             unsigned classes)
{
    wchar_t *out = sunder_give_string(machine, result, text.length);
    for (size_t i = 0; out && i < text.length; i++)
        out[i] = i > 0 && (sunder_classes_of(text.characters[i - 1]) & classes)
                     ? sunder_lower(text.characters[i])
                     : sunder_upper(text.characters[i]);
    return out != NULL;
}

SEMANTICS(upper)
{
    return give_capitalized(machine, result, *arguments[0].string, 0);
}

SEMANTICS(title)
{
    return give_capitalized(machine, result, *arguments[0].string, SUNDER_ALPHANUMERIC);
}

SEMANTICS(capitalize)
{
    return give_capitalized(machine, result, *arguments[0].string, SUNDER_VISIBLE | SUNDER_SPACE);
}

SEMANTICS(lower)
{
    const sunder_string text = *arguments[0].string;
    wchar_t *out = sunder_give_string(machine, result, text.length);
    for (size_t i = 0; out && i < text.length; i++)
        out[i] = sunder_lower(text.characters[i]);
    return out != NULL;
}

/* The blocks of Latin, Greek and Cyrillic accents. Other scripts' marks are part of their words. */
static bool is_accent(wchar_t character)
{
    return character >= 0x300 && character <= 0x36f;
}

static wchar_t without_accent(wchar_t character)
{
    /* Unicode does not take these apart. */
    static const wchar_t stroked[] = L"ØøŁłĐđĦħı";
    static const wchar_t plain[] = L"OoLlDdHhi";
    if (character < 0x80)
        return character;
    const wchar_t *found = wcschr(stroked, character);
    if (found)
        return plain[found - stroked];
    utf8proc_int32_t parts[LONGEST_DECOMPOSITION];
    const utf8proc_ssize_t count =
        utf8proc_decompose_char(character, parts, LONGEST_DECOMPOSITION, UTF8PROC_DECOMPOSE, NULL);
    return count > 1 && is_accent(parts[1]) ? parts[0] : character;
}

SEMANTICS(unaccent)
{
    const sunder_string text = *arguments[0].string;
    wchar_t *out = sunder_give_string(machine, result, text.length);
    for (size_t i = 0; out && i < text.length; i++)
        if (!is_accent(text.characters[i]))
            *out++ = without_accent(text.characters[i]);
    return out && finish(result, out);
}

/* The pieces with `glue` between them, each cut off after `longest` characters. */
static bool give_glued(sunder_machine *machine, sunder_value *result, sunder_cutter cutter,
                       sunder_string glue, size_t longest)
{
    if (!sunder_pay_to_cut(machine, &cutter))
        return false;
    sunder_string piece;
    size_t room = glue.length ? 0 : cutter.text.length;
    for (sunder_cutter ahead = cutter; glue.length && sunder_cut(&ahead, &piece);)
        room += piece.length + glue.length;
    wchar_t *out = sunder_give_string(machine, result, room);
    for (size_t i = 0; out && sunder_cut(&cutter, &piece); i++) {
        out = wmempcpy(out, glue.characters, i ? glue.length : 0);
        out = wmempcpy(out, piece.characters, SUNDER_MIN(piece.length, longest));
    }
    return out && finish(result, out);
}

#define GLUE(name, cutter, glue)                                    \
    SEMANTICS(name)                                                 \
    {                                                               \
        const sunder_string text = *arguments[0].string;            \
        return give_glued(machine, result, cutter, glue, SIZE_MAX); \
    }

GLUE(replace, sunder_cut_fields(text, *arguments[1].string), *arguments[2].string)
GLUE(erase, sunder_cut_fields(text, *arguments[1].string), nothing)
GLUE(squeeze, sunder_cut_runs(text, SUNDER_VISIBLE), ((sunder_string){1, L" "}))
GLUE(join_tokens, sunder_cut_runs(text, SUNDER_ALPHANUMERIC), *arguments[1].string)
GLUE(join_humps, sunder_cut_humps(text), *arguments[1].string)
GLUE(keep_digits, sunder_cut_runs(text, SUNDER_DIGIT), nothing)
GLUE(keep_letters, sunder_cut_runs(text, SUNDER_LETTER), nothing)
GLUE(keep_capitals, sunder_cut_runs(text, SUNDER_CAPITAL), nothing)
GLUE(drop_digits, sunder_cut_runs(text, SUNDER_LETTER | SUNDER_SPACE | SUNDER_SYMBOL), nothing)
GLUE(drop_letters, sunder_cut_runs(text, SUNDER_DIGIT | SUNDER_SPACE | SUNDER_SYMBOL), nothing)
GLUE(drop_symbols, sunder_cut_runs(text, SUNDER_ALPHANUMERIC | SUNDER_SPACE), nothing)

SEMANTICS(initials)
{
    return give_glued(machine, result, sunder_cut_runs(*arguments[0].string, SUNDER_LETTER),
                      *arguments[1].string, 1);
}

SEMANTICS(join)
{
    const sunder_list list = *arguments[0].list;
    const sunder_string glue = *arguments[1].string;
    size_t room = 0;
    for (size_t i = 0; i < list.length; i++)
        room += list.items[i].string->length + glue.length;
    wchar_t *out =
        sunder_spend(machine, list.length) ? sunder_give_string(machine, result, room) : NULL;
    for (size_t i = 0; out && i < list.length; i++) {
        out = wmempcpy(out, glue.characters, i ? glue.length : 0);
        out = wmempcpy(out, list.items[i].string->characters, list.items[i].string->length);
    }
    return out && finish(result, out);
}

static bool give_padded(sunder_machine *machine, sunder_value *result,
                        const sunder_value *arguments, bool on_left)
{
    const sunder_string text = *arguments[0].string;
    if (arguments[1].integer < 0 || arguments[1].integer > machine->steps ||
        arguments[2].string->length != 1)
        return false;
    const size_t width = SUNDER_MAX(arguments[1].bits, text.length);
    const wchar_t filler = arguments[2].string->characters[0];
    wchar_t *out = sunder_give_string(machine, result, width);
    if (out)
        wmemcpy(wmemset(out, filler, width) + (on_left ? width - text.length : 0), text.characters,
                text.length);
    return out != NULL;
}

SEMANTICS(pad_left)
{
    return give_padded(machine, result, arguments, true);
}

SEMANTICS(pad_right)
{
    return give_padded(machine, result, arguments, false);
}

SEMANTICS(zero_pad)
{
    const sunder_value all[] = {arguments[0], arguments[1], {.string = &(sunder_string){1, L"0"}}};
    return give_padded(machine, result, all, true);
}

const sunder_primitive sunder_string_edit_primitives[] = {
    PRIMITIVE("lower", "string -> string", 1, lower),
    PRIMITIVE("upper", "string -> string", 1, upper),
    PRIMITIVE("title", "string -> string", 1, title),
    PRIMITIVE("capitalize", "string -> string", 1, capitalize),
    PRIMITIVE("unaccent", "string -> string", 1, unaccent),
    PRIMITIVE("replace", "string -> string -> string -> string", 3, replace),
    PRIMITIVE("remove", "string -> string -> string", 2, erase),
    PRIMITIVE("squeeze", "string -> string", 1, squeeze),
    PRIMITIVE("join-tokens", "string -> string -> string", 2, join_tokens),
    PRIMITIVE("join-humps", "string -> string -> string", 2, join_humps),
    PRIMITIVE("keep-digits", "string -> string", 1, keep_digits),
    PRIMITIVE("keep-letters", "string -> string", 1, keep_letters),
    PRIMITIVE("keep-capitals", "string -> string", 1, keep_capitals),
    PRIMITIVE("drop-digits", "string -> string", 1, drop_digits),
    PRIMITIVE("drop-letters", "string -> string", 1, drop_letters),
    PRIMITIVE("drop-symbols", "string -> string", 1, drop_symbols),
    PRIMITIVE("initials", "string -> string -> string", 2, initials),
    PRIMITIVE("join", "list(string) -> string -> string", 2, join),
    PRIMITIVE("pad-left", "string -> int -> string -> string", 3, pad_left),
    PRIMITIVE("pad-right", "string -> int -> string -> string", 3, pad_right),
    PRIMITIVE("zero-pad", "string -> int -> string", 2, zero_pad),
    {0},
};
