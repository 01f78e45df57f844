/* The primitives of the strings DSL that take a string apart. */
#include "lang/builtin.h"
#include "lang/characters.h"
#include "lang/strings/cutter.h"

static bool give(sunder_machine *machine, sunder_value *result, sunder_string part)
{
    return sunder_give_part(machine, result, part, 0, part.length);
}

static size_t count_pieces(sunder_cutter cutter)
{
    size_t count = 0;
    for (sunder_string piece; sunder_cut(&cutter, &piece);)
        count++;
    return count;
}

/* A negative index counts from the end. */
static bool give_piece(sunder_machine *machine, sunder_value *result, sunder_cutter cutter,
                       int64_t index)
{
    if (!sunder_pay_to_cut(machine, &cutter))
        return false;
    if (index < 0)
        index += (int64_t)count_pieces(cutter);
    for (sunder_string piece; index >= 0 && sunder_cut(&cutter, &piece); index--)
        if (index == 0)
            return give(machine, result, piece);
    return false;
}

static bool give_pieces(sunder_machine *machine, sunder_value *result, sunder_cutter cutter)
{
    if (!sunder_pay_to_cut(machine, &cutter))
        return false;
    sunder_value *items = sunder_give_list(machine, result, count_pieces(cutter));
    for (sunder_string piece; items && sunder_cut(&cutter, &piece);)
        if (!give(machine, items++, piece))
            return false;
    return items != NULL;
}

static sunder_cutter fields_of(const sunder_value *arguments)
{
    return sunder_cut_fields(*arguments[0].string, *arguments[1].string);
}

SEMANTICS(field)
{
    return give_piece(machine, result, fields_of(arguments), arguments[2].integer);
}

SEMANTICS(split)
{
    return give_pieces(machine, result, fields_of(arguments));
}

SEMANTICS(occurrences)
{
    const sunder_cutter cutter = fields_of(arguments);
    return sunder_pay_to_cut(machine, &cutter) &&
           sunder_give_integer(result, (int64_t)count_pieces(cutter) - 1);
}

SEMANTICS(words)
{
    return give_pieces(machine, result, sunder_cut_runs(*arguments[0].string, SUNDER_VISIBLE));
}

#define PICK(name, cut, ...)                                                         \
    SEMANTICS(name)                                                                  \
    {                                                                                \
        return give_piece(machine, result, cut(*arguments[0].string, ##__VA_ARGS__), \
                          arguments[1].integer);                                     \
    }

PICK(word, sunder_cut_runs, SUNDER_VISIBLE)
PICK(token, sunder_cut_runs, SUNDER_ALPHANUMERIC)
PICK(letters, sunder_cut_runs, SUNDER_LETTER)
PICK(capitals, sunder_cut_runs, SUNDER_CAPITAL)
PICK(digits, sunder_cut_runs, SUNDER_DIGIT)
PICK(hump, sunder_cut_humps)
PICK(number, sunder_cut_numbers)

/* Cuts `text` in two at a separator. Returns false if there is none. */
static bool halve(sunder_machine *machine, sunder_string text, sunder_string separator, bool last,
                  sunder_string halves[2])
{
    const sunder_cutter cutter = sunder_cut_fields(text, separator);
    if (!sunder_pay_to_cut(machine, &cutter))
        return false;
    const int64_t first = sunder_string_find(text, separator, 0);
    if (first < 0)
        return false;
    size_t place = last ? text.length - separator.length : (size_t)first;
    while (!sunder_string_has_at(text, separator, place))
        place--;
    halves[0] = sunder_string_part(text, 0, place);
    halves[1] = sunder_string_from(text, place + separator.length);
    return true;
}

#define HALF(name, last, which)                                                            \
    SEMANTICS(name)                                                                        \
    {                                                                                      \
        sunder_string halves[2];                                                           \
        return halve(machine, *arguments[0].string, *arguments[1].string, last, halves) && \
               give(machine, result, halves[which]);                                       \
    }

HALF(before, false, 0)
HALF(after, false, 1)
HALF(before_last, true, 0)
HALF(after_last, true, 1)

SEMANTICS(between)
{
    sunder_string halves[2];
    return halve(machine, *arguments[0].string, *arguments[1].string, false, halves) &&
           halve(machine, halves[1], *arguments[2].string, false, halves) &&
           give(machine, result, halves[0]);
}

/* `n` is the count that was asked for, but at most `all`. */
#define END(name, start, kept)                                                                    \
    SEMANTICS(name)                                                                               \
    {                                                                                             \
        const sunder_string text = *arguments[0].string;                                          \
        const size_t all = text.length;                                                           \
        const size_t n = SUNDER_MIN(arguments[1].bits, all);                                      \
        return arguments[1].integer >= 0 && sunder_give_part(machine, result, text, start, kept); \
    }

END(left, 0, n)
END(right, all - n, n)
END(drop_left, n, all - n)
END(drop_right, 0, all - n)

SEMANTICS(initial)
{
    const sunder_string text = *arguments[0].string;
    return text.length > 0 && sunder_give_part(machine, result, text, 0, 1);
}

SEMANTICS(drop_prefix)
{
    const sunder_string text = *arguments[0].string;
    const sunder_string prefix = *arguments[1].string;
    return sunder_spend(machine, prefix.length) &&
           give(
               machine, result,
               sunder_string_from(text, sunder_string_has_at(text, prefix, 0) ? prefix.length : 0));
}

SEMANTICS(drop_suffix)
{
    const sunder_string text = *arguments[0].string;
    const sunder_string suffix = *arguments[1].string;
    const size_t dropped = sunder_string_ends_with(text, suffix) ? suffix.length : 0;
    return sunder_spend(machine, suffix.length) &&
           sunder_give_part(machine, result, text, 0, text.length - dropped);
}

SEMANTICS(trim)
{
    const size_t length = arguments[0].string->length;
    sunder_string text = *arguments[0].string;
    text = sunder_string_from(text, sunder_run_end(text, 0, SUNDER_SPACE));
    while (text.length > 0 && sunder_classes_of(text.characters[text.length - 1]) == SUNDER_SPACE)
        text.length--;
    return sunder_spend(machine, length - text.length) && give(machine, result, text);
}

const sunder_primitive sunder_string_pick_primitives[] = {
    PRIMITIVE("field", "string -> string -> int -> string", 3, field),
    PRIMITIVE("split", "string -> string -> list(string)", 2, split),
    PRIMITIVE("occurrences", "string -> string -> int", 2, occurrences),
    PRIMITIVE("words", "string -> list(string)", 1, words),
    PRIMITIVE("word", "string -> int -> string", 2, word),
    PRIMITIVE("token", "string -> int -> string", 2, token),
    PRIMITIVE("letters", "string -> int -> string", 2, letters),
    PRIMITIVE("capitals", "string -> int -> string", 2, capitals),
    PRIMITIVE("digits", "string -> int -> string", 2, digits),
    PRIMITIVE("hump", "string -> int -> string", 2, hump),
    PRIMITIVE("number", "string -> int -> string", 2, number),
    PRIMITIVE("before", "string -> string -> string", 2, before),
    PRIMITIVE("after", "string -> string -> string", 2, after),
    PRIMITIVE("before-last", "string -> string -> string", 2, before_last),
    PRIMITIVE("after-last", "string -> string -> string", 2, after_last),
    PRIMITIVE("between", "string -> string -> string -> string", 3, between),
    PRIMITIVE("left", "string -> int -> string", 2, left),
    PRIMITIVE("right", "string -> int -> string", 2, right),
    PRIMITIVE("drop-left", "string -> int -> string", 2, drop_left),
    PRIMITIVE("drop-right", "string -> int -> string", 2, drop_right),
    PRIMITIVE("initial", "string -> string", 1, initial),
    PRIMITIVE("drop-prefix", "string -> string -> string", 2, drop_prefix),
    PRIMITIVE("drop-suffix", "string -> string -> string", 2, drop_suffix),
    PRIMITIVE("trim", "string -> string", 1, trim),
    {0},
};
