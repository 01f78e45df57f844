/* Inverses of SMT-LIB's operations on strings. */
#include <inttypes.h>
#include <stdio.h>

#include "search/inverse/inverse.h"

enum {
    FIRST,
    LAST,
    SOMETIMES, /* the first, on the examples that have any */
    LONGEST_NUMERAL = 18,
};

static bool is_exact(const sunder_inversion *in)
{
    return in->result->kind == SUNDER_WANT_STRING;
}

static bool ask_text(sunder_want *argument, sunder_want_kind kind, sunder_string text)
{
    return sunder_ask(argument, sunder_want_text(kind, text));
}

static size_t common_suffix(sunder_string a, sunder_string b)
{
    size_t length = 0;
    while (length < a.length && length < b.length &&
           a.characters[a.length - 1 - length] == b.characters[b.length - 1 - length])
        length++;
    return length;
}

static bool same(sunder_string a, sunder_string b)
{
    return a.length == b.length && sunder_string_has_at(a, b, 0);
}

/* The variant says which part is picked. */
static bool concatenate(const sunder_inversion *in, sunder_want *argument)
{
    if (!is_exact(in))
        return false;
    const sunder_string whole = in->result->text;
    const bool first = in->way->variant == FIRST;
    if (in->step == 0)
        return ask_text(argument, first ? SUNDER_WANT_PREFIX : SUNDER_WANT_SUFFIX, whole);
    const size_t taken = in->known[0].string->length;
    return ask_text(argument, SUNDER_WANT_STRING,
                    sunder_string_part(whole, first ? taken : 0, whole.length - taken));
}

/* What a piece of another string must start with. A prefix that is empty gets nothing done. */
static bool find_opening(const sunder_inversion *in, sunder_string *opening)
{
    *opening = in->result->text;
    if (in->result->kind != SUNDER_WANT_PREFIX)
        return is_exact(in);
    opening->length = SUNDER_MIN(opening->length, 1);
    return true;
}

static sunder_want outside(sunder_string text)
{
    return sunder_want_number(text.length, UINT64_MAX, UINT64_MAX - text.length);
}

static bool character_at(const sunder_inversion *in, sunder_want *argument)
{
    sunder_string opening;
    if (!find_opening(in, &opening) || opening.length > 1)
        return false;
    if (in->step == 0)
        return ask_text(argument, SUNDER_WANT_HOLDING, opening);
    const sunder_string source = *in->known[0].string;
    return opening.length ? sunder_want_place(source, opening, argument)
                          : sunder_ask(argument, outside(source));
}

static bool substring_length(const sunder_inversion *in, sunder_want *argument)
{
    sunder_string opening;
    if (!find_opening(in, &opening))
        return false;
    if (in->step == 0)
        return ask_text(argument, SUNDER_WANT_HOLDING, opening);
    const sunder_string source = *in->known[0].string;
    if (in->step == 1)
        return opening.length ? sunder_want_place(source, opening, argument)
                              : sunder_ask(argument, sunder_want_any);
    const size_t start = in->known[1].bits;
    if (opening.length == 0)
        return sunder_ask(argument, start < source.length ? sunder_want_range(INT64_MIN, 0)
                                                          : sunder_want_any);
    const size_t most = sunder_common_prefix(sunder_string_from(source, start), in->result->text);
    return sunder_ask(argument,
                      sunder_want_range((int64_t)opening.length,
                                        start + most == source.length ? INT64_MAX : (int64_t)most));
}

static bool substring_start(const sunder_inversion *in, sunder_want *argument)
{
    sunder_string opening;
    if (!find_opening(in, &opening))
        return false;
    if (in->step == 0)
        return ask_text(argument, SUNDER_WANT_HOLDING, opening);
    const sunder_string source = *in->known[0].string;
    const sunder_string text = in->result->text;
    if (in->step == 1) {
        const bool may_run_over = !is_exact(in) || sunder_string_ends_with(source, text);
        return sunder_ask(argument,
                          text.length
                              ? sunder_want_range((int64_t)opening.length,
                                                  may_run_over ? INT64_MAX : (int64_t)text.length)
                              : sunder_want_any);
    }
    const int64_t count = in->known[1].integer;
    if (text.length == 0)
        return sunder_ask(argument, count > 0 ? outside(source) : sunder_want_any);
    if ((size_t)count <= text.length)
        return sunder_want_place(source, sunder_string_part(text, 0, (size_t)count), argument);
    return sunder_string_ends_with(source, text) &&
           sunder_ask(argument, sunder_want_integer((int64_t)(source.length - text.length)));
}

/* Picks the source and the pattern. */
static bool replacement(const sunder_inversion *in, sunder_want *argument)
{
    if (!is_exact(in) || in->step == 0)
        return is_exact(in) && sunder_ask(argument, sunder_want_any);
    const sunder_string text = in->result->text;
    const sunder_string source = *in->known[0].string;
    if (in->step == 1)
        return same(source, text) ? sunder_ask(argument, sunder_want_any)
                                  : ask_text(argument, SUNDER_WANT_PART, source);
    const sunder_string pattern = *in->known[1].string;
    const int64_t found = sunder_string_find(source, pattern, 0);
    if (found < 0)
        return sunder_ask(argument, sunder_want_any);
    const size_t start = (size_t)found;
    const size_t kept = source.length - pattern.length;
    return kept <= text.length && sunder_common_prefix(source, text) >= start &&
           common_suffix(source, text) >= kept - start &&
           ask_text(argument, SUNDER_WANT_STRING,
                    sunder_string_part(text, start, text.length - kept));
}

/* Picks the source and the replacement. Where several patterns would do, the variant chooses. */
static bool pattern(const sunder_inversion *in, sunder_want *argument)
{
    if (!is_exact(in) || in->step == 0)
        return is_exact(in) && sunder_ask(argument, sunder_want_any);
    const sunder_string text = in->result->text;
    const sunder_string source = *in->known[0].string;
    if (same(source, text))
        return in->step == 1 ? sunder_ask(argument, sunder_want_any)
                             : ask_text(argument, SUNDER_WANT_ABSENT, source);
    const size_t before = sunder_common_prefix(source, text);
    const size_t behind = common_suffix(source, text);
    if (in->step == 1) {
        const size_t changed = text.length - SUNDER_MIN(before + behind, text.length);
        return ask_text(argument, changed ? SUNDER_WANT_HOLDING : SUNDER_WANT_PART,
                        changed ? sunder_string_part(text, before, changed) : text);
    }
    const sunder_string inserted = *in->known[1].string;
    if (inserted.length > text.length || text.length - inserted.length >= source.length)
        return false;
    const size_t kept = text.length - inserted.length;
    bool found = false;
    for (size_t start = kept - SUNDER_MIN(behind, kept); start <= SUNDER_MIN(before, kept);
         start++) {
        const sunder_string removed = sunder_string_part(source, start, source.length - kept);
        if (sunder_string_has_at(text, inserted, start) &&
            sunder_string_find(source, removed, 0) == (int64_t)start)
            found = ask_text(argument, SUNDER_WANT_STRING, removed);
        if (found && in->way->variant == FIRST)
            break;
    }
    return found;
}

static sunder_string splice(sunder_arena *arena, sunder_string text, size_t start, size_t removed,
                            sunder_string inserted)
{
    const sunder_string rest = sunder_string_from(text, start + removed);
    const sunder_string *spliced = NULL;
    wchar_t *next = sunder_string_new(arena, start + inserted.length + rest.length, &spliced);
    next = wmempcpy(next, text.characters, start);
    next = wmempcpy(next, inserted.characters, inserted.length);
    wmemcpy(next, rest.characters, rest.length);
    return *spliced;
}

/* Picks the replacement and the pattern, and undoes the first or the last that may have been made.
 */
static bool source(const sunder_inversion *in, sunder_want *argument)
{
    const sunder_string text = in->result->text;
    if (!is_exact(in) || in->step == 0)
        return is_exact(in) &&
               ask_text(argument,
                        in->way->variant == SOMETIMES ? SUNDER_WANT_ANY : SUNDER_WANT_PART, text);
    const sunder_string inserted = *in->known[0].string;
    int64_t start = sunder_string_find(text, inserted, 0);
    if (inserted.length == 0 || in->step == 1)
        return inserted.length > 0 && (start < 0 ? ask_text(argument, SUNDER_WANT_ABSENT, text)
                                                 : sunder_ask(argument, sunder_want_any));
    if (start < 0)
        return ask_text(argument, SUNDER_WANT_STRING, text);
    const sunder_string removed = *in->known[1].string;
    const uint64_t untouched = (uint64_t)sunder_string_find(text, removed, 0);
    for (int64_t next = start; in->way->variant == LAST && next >= 0 && (uint64_t)next <= untouched;
         next = sunder_string_find(text, inserted, (size_t)next + 1))
        start = next;
    const sunder_string original = splice(in->arena, text, (size_t)start, inserted.length, removed);
    return sunder_string_find(original, removed, 0) == start &&
           ask_text(argument, SUNDER_WANT_STRING, original);
}

static bool search_start(const sunder_inversion *in, sunder_want *argument)
{
    if (!sunder_want_is_integer(in->result) || (int64_t)in->result->base < 0)
        return false;
    if (in->step == 0)
        return sunder_ask(argument, sunder_want_any);
    const size_t place = in->result->base;
    const sunder_string whole = *in->known[0].string;
    if (in->step == 1)
        return place < whole.length &&
               ask_text(argument, SUNDER_WANT_PREFIX, sunder_string_from(whole, place));
    const sunder_string part = *in->known[1].string;
    size_t start = place;
    while (start > 0 && !sunder_string_has_at(whole, part, start - 1))
        start--;
    return part.length > 0 &&
           sunder_ask(argument, sunder_want_range((int64_t)start, (int64_t)place));
}

static bool from_integer(const sunder_inversion *in, sunder_want *argument)
{
    const sunder_string text = in->result->text;
    if (!is_exact(in) || text.length > LONGEST_NUMERAL ||
        (text.length > 1 && text.characters[0] == '0'))
        return false;
    int64_t number = 0;
    for (size_t i = 0; i < text.length; i++) {
        if (text.characters[i] < '0' || text.characters[i] > '9')
            return false;
        number = 10 * number + (text.characters[i] - '0');
    }
    return sunder_ask(argument,
                      text.length ? sunder_want_integer(number) : sunder_want_range(INT64_MIN, -1));
}

static bool to_integer(const sunder_inversion *in, sunder_want *argument)
{
    if (!sunder_want_is_integer(in->result) || (int64_t)in->result->base < 0)
        return false;
    char digits[24];
    const int length = snprintf(digits, sizeof digits, "%" PRIu64, in->result->base);
    return ask_text(argument, SUNDER_WANT_STRING,
                    *sunder_string_decode(in->arena, digits, (size_t)length));
}

const sunder_way sunder_string_ways[] = {
    {"str.++", concatenate, {0, 1}, FIRST},
    {"str.++", concatenate, {1, 0}, LAST},
    {"str.at", character_at, {0, 1}, 0},
    {"str.substr", substring_length, {0, 1, 2}, 0},
    {"str.substr", substring_start, {0, 2, 1}, 0},
    {"str.replace", replacement, {0, 1, 2}, 0},
    {"str.replace", pattern, {0, 2, 1}, FIRST},
    {"str.replace", pattern, {0, 2, 1}, LAST},
    {"str.replace", source, {2, 1, 0}, FIRST},
    {"str.replace", source, {2, 1, 0}, LAST},
    {"str.replace", source, {2, 1, 0}, SOMETIMES},
    {"str.indexof", search_start, {0, 1, 2}, 0},
    {"str.from_int", from_integer, {0}, 0},
    {"str.to_int", to_integer, {0}, 0},
    {0},
};
