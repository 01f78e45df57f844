/* SMT-LIB's strings. A result that is an argument, or part of one, shares its characters. */
#include "lang/builtin.h"

enum {
    LAST_CODE = 0x2ffff,
    MAX_DIGITS = 19,
    COMPARISONS_PER_STEP = 32,
};

static bool give_same(sunder_value *result, const sunder_string *string)
{
    result->string = string;
    return true;
}

static bool give_empty(sunder_value *result)
{
    static const sunder_string empty = {0, L""};
    return give_same(result, &empty);
}

/* Returns where the copy ends. */
static wchar_t *append(wchar_t *out, sunder_string string)
{
    return wmemcpy(out, string.characters, string.length) + string.length;
}

/* Pays in advance for the worst case, in which `part` almost matches at every place. */
static bool pay_for_search(sunder_machine *machine, sunder_string whole, sunder_string part)
{
    return part.length > whole.length ||
           sunder_spend(machine, whole.length + (whole.length - part.length) *
                                                    (part.length / COMPARISONS_PER_STEP));
}

SEMANTICS(concatenate)
{
    const sunder_string *a = arguments[0].string;
    const sunder_string *b = arguments[1].string;
    if (a->length == 0 || b->length == 0)
        return give_same(result, a->length ? a : b);
    wchar_t *out = sunder_give_string(machine, result, a->length + b->length);
    if (!out)
        return false;
    append(append(out, *a), *b);
    return true;
}

SEMANTICS(length)
{
    return sunder_give_integer(result, (int64_t)arguments[0].string->length);
}

static bool give_substring(sunder_machine *machine, sunder_value *result,
                           const sunder_string *string, int64_t start, int64_t count)
{
    if ((uint64_t)start >= string->length || count <= 0)
        return give_empty(result);
    const size_t taken = SUNDER_MIN((size_t)count, string->length - (size_t)start);
    return taken == string->length
               ? give_same(result, string)
               : sunder_give_part(machine, result, *string, (size_t)start, taken);
}

SEMANTICS(character_at)
{
    return give_substring(machine, result, arguments[0].string, arguments[1].integer, 1);
}

SEMANTICS(substring)
{
    return give_substring(machine, result, arguments[0].string, arguments[1].integer,
                          arguments[2].integer);
}

SEMANTICS(is_prefix)
{
    const sunder_string part = *arguments[0].string;
    const sunder_string whole = *arguments[1].string;
    return sunder_spend(machine, SUNDER_MIN(part.length, whole.length)) &&
           sunder_give_integer(result, sunder_string_has_at(whole, part, 0));
}

SEMANTICS(is_suffix)
{
    const sunder_string part = *arguments[0].string;
    const sunder_string whole = *arguments[1].string;
    return sunder_spend(machine, SUNDER_MIN(part.length, whole.length)) &&
           sunder_give_integer(result, sunder_string_ends_with(whole, part));
}

SEMANTICS(contains)
{
    const sunder_string whole = *arguments[0].string;
    const sunder_string part = *arguments[1].string;
    return pay_for_search(machine, whole, part) &&
           sunder_give_integer(result, sunder_string_find(whole, part, 0) >= 0);
}

SEMANTICS(index_of)
{
    const sunder_string whole = *arguments[0].string;
    const sunder_string part = *arguments[1].string;
    const size_t start = (size_t)arguments[2].integer;
    if (start > whole.length)
        return sunder_give_integer(result, -1);
    return pay_for_search(machine, sunder_string_from(whole, start), part) &&
           sunder_give_integer(result, sunder_string_find(whole, part, start));
}

SEMANTICS(replace_first)
{
    const sunder_string whole = *arguments[0].string;
    const sunder_string part = *arguments[1].string;
    const sunder_string replacement = *arguments[2].string;
    if (!pay_for_search(machine, whole, part))
        return false;
    const int64_t place = sunder_string_find(whole, part, 0);
    if (place < 0)
        return give_same(result, arguments[0].string);
    const sunder_string before = sunder_string_part(whole, 0, (size_t)place);
    const sunder_string after = sunder_string_from(whole, before.length + part.length);
    const size_t kept = before.length + after.length;
    if (kept == 0)
        return give_same(result, arguments[2].string);
    if (replacement.length == 0 && (before.length == 0 || after.length == 0))
        return sunder_give_part(machine, result, before.length ? before : after, 0, kept);
    wchar_t *out = sunder_give_string(machine, result, kept + replacement.length);
    if (!out)
        return false;
    append(append(append(out, before), replacement), after);
    return true;
}

/* Those that do not overlap, from the left. The empty string has none. */
static size_t count_occurrences(sunder_string whole, sunder_string part)
{
    size_t count = 0;
    for (int64_t place; part.length && (place = sunder_string_find(whole, part, 0)) >= 0; count++)
        whole = sunder_string_from(whole, (size_t)place + part.length);
    return count;
}

SEMANTICS(replace_all)
{
    sunder_string whole = *arguments[0].string;
    const sunder_string part = *arguments[1].string;
    const sunder_string replacement = *arguments[2].string;
    if (!pay_for_search(machine, whole, part))
        return false;
    size_t count = count_occurrences(whole, part);
    if (count == 0)
        return give_same(result, arguments[0].string);
    wchar_t *out = sunder_give_string(
        machine, result, whole.length - count * part.length + count * replacement.length);
    if (!out)
        return false;
    for (; count > 0; count--) {
        const size_t place = (size_t)sunder_string_find(whole, part, 0);
        out = append(append(out, sunder_string_part(whole, 0, place)), replacement);
        whole = sunder_string_from(whole, place + part.length);
    }
    append(out, whole);
    return true;
}

/* Negative, zero or positive, as `a` comes before `b`, is the same or comes after. */
static int64_t order(sunder_string a, sunder_string b)
{
    const int shared = wmemcmp(a.characters, b.characters, SUNDER_MIN(a.length, b.length));
    return shared ? shared : (int64_t)a.length - (int64_t)b.length;
}

#define DEFINE_COMPARISON(name, expression)                             \
    SEMANTICS(name)                                                     \
    {                                                                   \
        const sunder_string a = *arguments[0].string;                   \
        const sunder_string b = *arguments[1].string;                   \
        return sunder_spend(machine, SUNDER_MIN(a.length, b.length)) && \
               sunder_give_integer(result, expression);                 \
    }

DEFINE_COMPARISON(equal, a.length == b.length && order(a, b) == 0)
DEFINE_COMPARISON(differ, a.length != b.length || order(a, b) != 0)
DEFINE_COMPARISON(less, order(a, b) < 0)
DEFINE_COMPARISON(at_most, order(a, b) <= 0)

static bool is_decimal(wchar_t character)
{
    return character >= '0' && character <= '9';
}

SEMANTICS(is_digit)
{
    const sunder_string string = *arguments[0].string;
    return sunder_give_integer(result, string.length == 1 && is_decimal(string.characters[0]));
}

SEMANTICS(to_integer)
{
    const sunder_string string = *arguments[0].string;
    int64_t number = 0;
    bool fits = true;
    size_t read = 0;
    for (; read < string.length && is_decimal(string.characters[read]); read++)
        fits = fits && sunder_multiply(number, 10, &number) &&
               sunder_add(number, string.characters[read] - '0', &number);
    const bool numeral = read > 0 && read == string.length;
    return sunder_spend(machine, read) && (fits || !numeral) &&
           sunder_give_integer(result, numeral ? number : -1);
}

static bool give_copy(sunder_machine *machine, sunder_value *result, sunder_string string)
{
    wchar_t *out = sunder_give_string(machine, result, string.length);
    return out && append(out, string);
}

SEMANTICS(from_integer)
{
    int64_t number = arguments[0].integer;
    if (number < 0)
        return give_empty(result);
    wchar_t digits[MAX_DIGITS];
    size_t start = MAX_DIGITS;
    do
        digits[--start] = (wchar_t)('0' + number % 10);
    while ((number /= 10) > 0);
    return give_copy(machine, result, (sunder_string){MAX_DIGITS - start, digits + start});
}

SEMANTICS(to_code)
{
    const sunder_string string = *arguments[0].string;
    return sunder_give_integer(result, string.length == 1 ? string.characters[0] : -1);
}

SEMANTICS(from_code)
{
    const int64_t code = arguments[0].integer;
    if (code < 0 || code > LAST_CODE)
        return give_empty(result);
    return give_copy(machine, result, (sunder_string){1, &(wchar_t){(wchar_t)code}});
}

SEMANTICS(reverse)
{
    const sunder_string string = *arguments[0].string;
    wchar_t *out = sunder_give_string(machine, result, string.length);
    if (!out)
        return false;
    for (size_t i = 0; i < string.length; i++)
        out[i] = string.characters[string.length - 1 - i];
    return true;
}

/* As in cvc5, only the 26 letters of ASCII have a case. */
static bool change_case(sunder_machine *machine, sunder_value *result, sunder_string string,
                        wchar_t old_a, wchar_t new_a)
{
    wchar_t *out = sunder_give_string(machine, result, string.length);
    if (!out)
        return false;
    for (size_t i = 0; i < string.length; i++) {
        const wchar_t letter = string.characters[i] - old_a;
        out[i] = letter + (letter >= 0 && letter < 26 ? new_a : old_a);
    }
    return true;
}

SEMANTICS(to_lower)
{
    return change_case(machine, result, *arguments[0].string, 'A', 'a');
}

SEMANTICS(to_upper)
{
    return change_case(machine, result, *arguments[0].string, 'a', 'A');
}

#define COMPARISON "string -> string -> bool"
#define REPLACEMENT "string -> string -> string -> string"

const sunder_primitive sunder_smt_string_primitives[] = {
    PRIMITIVE("str.++", "string -> string -> string", 2, concatenate),
    PRIMITIVE("str.len", "string -> int", 1, length),
    PRIMITIVE("str.at", "string -> int -> string", 2, character_at),
    PRIMITIVE("str.substr", "string -> int -> int -> string", 3, substring),
    PRIMITIVE("str.prefixof", COMPARISON, 2, is_prefix),
    PRIMITIVE("str.suffixof", COMPARISON, 2, is_suffix),
    PRIMITIVE("str.contains", COMPARISON, 2, contains),
    PRIMITIVE("str.indexof", "string -> string -> int -> int", 3, index_of),
    PRIMITIVE("str.replace", REPLACEMENT, 3, replace_first),
    PRIMITIVE("str.replace_all", REPLACEMENT, 3, replace_all),
    COMMUTATIVE("str.=", COMPARISON, equal),
    COMMUTATIVE("str.distinct", COMPARISON, differ),
    PRIMITIVE("str.<", COMPARISON, 2, less),
    PRIMITIVE("str.<=", COMPARISON, 2, at_most),
    PRIMITIVE("str.is_digit", "string -> bool", 1, is_digit),
    PRIMITIVE("str.to_int", "string -> int", 1, to_integer),
    PRIMITIVE("str.from_int", "int -> string", 1, from_integer),
    PRIMITIVE("str.to_code", "string -> int", 1, to_code),
    PRIMITIVE("str.from_code", "int -> string", 1, from_code),
    PRIMITIVE("str.rev", "string -> string", 1, reverse),
    PRIMITIVE("str.to_lower", "string -> string", 1, to_lower),
    PRIMITIVE("str.to_upper", "string -> string", 1, to_upper),
    {0},
};
