/* The primitives of the strings DSL that read and write numbers. */
#include <inttypes.h>
#include <stdio.h>

#include "lang/builtin.h"
#include "lang/characters.h"

enum {
    SHORTEST_MONTH = 3, /* Jan */
    GROUP = 3,
};

static const wchar_t *const months[] = {
    L"January", L"February", L"March",     L"April",   L"May",      L"June",
    L"July",    L"August",   L"September", L"October", L"November", L"December",
};

SEMANTICS(parse)
{
    const sunder_string text = *arguments[0].string;
    const bool negative = sunder_string_has_at(text, (sunder_string){1, L"-"}, 0);
    const size_t start = negative || sunder_string_has_at(text, (sunder_string){1, L"+"}, 0);
    int64_t number = 0;
    for (size_t i = start; i < text.length; i++) {
        const int digit = text.characters[i] - '0';
        if (digit < 0 || digit > 9 || !sunder_spend(machine, 1) ||
            !sunder_multiply(number, 10, &number) ||
            !sunder_add(number, negative ? -digit : digit, &number))
            return false;
    }
    return start < text.length && sunder_give_integer(result, number);
}

/* With `separator` between the thousands. */
static bool give_numeral(sunder_machine *machine, sunder_value *result, int64_t number,
                         sunder_string separator)
{
    char digits[24];
    const size_t length = (size_t)snprintf(digits, sizeof digits, "%" PRId64, number);
    const size_t sign = number < 0;
    wchar_t *out = sunder_give_string(machine, result,
                                      length + (length - sign - 1) / GROUP * separator.length);
    for (size_t i = 0; out && i < length; i++) {
        if (i > sign && (length - i) % GROUP == 0)
            out = wmempcpy(out, separator.characters, separator.length);
        *out++ = (unsigned char)digits[i];
    }
    return out != NULL;
}

SEMANTICS(print)
{
    return give_numeral(machine, result, arguments[0].integer, (sunder_string){0, L""});
}

SEMANTICS(thousands)
{
    return give_numeral(machine, result, arguments[0].integer, *arguments[1].string);
}

SEMANTICS(month_name)
{
    const uint64_t month = arguments[0].bits - 1;
    return month < SUNDER_LENGTH(months) &&
           sunder_give_part(machine, result, (sunder_string){0, months[month]}, 0,
                            wcslen(months[month]));
}

SEMANTICS(month_number)
{
    const sunder_string text = *arguments[0].string;
    for (size_t month = 0; text.length >= SHORTEST_MONTH && month < SUNDER_LENGTH(months);
         month++) {
        size_t same = 0;
        while (same < text.length && months[month][same] &&
               sunder_lower(text.characters[same]) == sunder_lower(months[month][same]))
            same++;
        if (same == text.length)
            return sunder_give_integer(result, (int64_t)month + 1);
    }
    return false;
}

const sunder_primitive sunder_string_number_primitives[] = {
    PRIMITIVE("parse", "string -> int", 1, parse),
    PRIMITIVE("print", "int -> string", 1, print),
    PRIMITIVE("thousands", "int -> string -> string", 2, thousands),
    PRIMITIVE("month-name", "int -> string", 1, month_name),
    PRIMITIVE("month-number", "string -> int", 1, month_number),
    {0},
};
