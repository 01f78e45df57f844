/* Inverses of the strings DSL's rewriting primitives. Most of those lose information, so an inverse
 * guesses what the argument was, and runs the primitive on the guess to be sure. */
#include "lang/characters.h"
#include "search/inverse/inverse.h"

enum {
    STEPS = 1 << 16,
    MONTHS = 12,
    LONGEST_NUMERAL = 18,
};

/* How a text may have been written before its case was changed. */
enum {
    SMALL,
    CAPITALS,
    TITLE,
};

static bool is_exact(const sunder_inversion *in)
{
    return in->result->kind == SUNDER_WANT_STRING;
}

static bool is_exact_or_prefix(const sunder_inversion *in)
{
    return is_exact(in) || in->result->kind == SUNDER_WANT_PREFIX;
}

/* Runs the primitive on `subject` and the arguments that were picked, which follow it in order. */
static bool run(const sunder_inversion *in, sunder_value subject, sunder_value *result)
{
    sunder_value arguments[SUNDER_MAX_ARITY] = {subject};
    for (uint32_t i = 0; i < in->step; i++)
        arguments[i + 1] = in->known[i];
    sunder_machine machine = {.arena = in->arena, .steps = STEPS};
    return sunder_apply(in->primitive, &machine, arguments, result);
}

static bool will_do(const sunder_inversion *in, sunder_value subject)
{
    sunder_value result;
    return run(in, subject, &result) &&
           sunder_want_accepts(in->result, &sunder_string_type, result);
}

static bool guess_text(const sunder_inversion *in, sunder_string guess, sunder_want *argument)
{
    return will_do(in, (sunder_value){.string = &guess}) &&
           sunder_ask(argument, sunder_want_text(SUNDER_WANT_STRING, guess));
}

static bool guess_integer(const sunder_inversion *in, int64_t guess, sunder_want *argument)
{
    return will_do(in, (sunder_value){guess}) && sunder_ask(argument, sunder_want_integer(guess));
}

static sunder_string recased(sunder_arena *arena, sunder_string text, int variant)
{
    const sunder_string *made = NULL;
    wchar_t *out = sunder_string_new(arena, text.length, &made);
    for (size_t i = 0; i < text.length; i++) {
        const bool inside = i > 0 && (sunder_classes_of(out[i - 1]) & SUNDER_ALPHANUMERIC);
        out[i] = variant == SMALL || (variant == TITLE && inside)
                     ? sunder_lower(text.characters[i])
                     : sunder_upper(text.characters[i]);
    }
    return *made;
}

/* A change of case keeps lengths and never looks ahead, so a prefix comes from a prefix. */
static bool change_case(const sunder_inversion *in, sunder_want *argument)
{
    if (!is_exact_or_prefix(in))
        return false;
    const sunder_string text = in->result->text;
    sunder_string guess = recased(in->arena, text, in->way->variant);
    sunder_value changed;
    if (!run(in, (sunder_value){.string = &guess}, &changed))
        return false;
    guess.length = sunder_common_prefix(*changed.string, text);
    return (is_exact(in) ? guess.length == text.length : guess.length > 0) &&
           sunder_ask(argument, sunder_want_text(in->result->kind, guess));
}

/* Picks the width, and guesses that all the leading zeros were added. */
static bool zero_pad(const sunder_inversion *in, sunder_want *argument)
{
    if (!is_exact_or_prefix(in) || in->result->text.length < 2)
        return false;
    sunder_string text = in->result->text;
    if (in->step == 0)
        return sunder_ask(argument, sunder_want_range(2, (int64_t)text.length));
    if (!is_exact(in))
        text.length = in->known[0].bits;
    while (text.length > 1 && text.characters[0] == '0')
        text = sunder_string_from(text, 1);
    return sunder_run_end(text, 0, SUNDER_DIGIT) == text.length && guess_text(in, text, argument);
}

/* Reads as long a number as the text starts with, over any separators of thousands. */
static bool numeral(const sunder_inversion *in, sunder_want *argument)
{
    if (!is_exact_or_prefix(in) || in->result->text.length == 0)
        return false;
    const sunder_string text = in->result->text;
    const bool negative = text.characters[0] == '-';
    if (!negative && sunder_classes_of(text.characters[0]) != SUNDER_DIGIT)
        return false;
    if (in->step + 1 < in->primitive->arity)
        return sunder_ask(argument, sunder_want_any);
    const sunder_string separator = in->step ? *in->known[0].string : (sunder_string){0, L""};
    int64_t number = 0;
    for (size_t i = negative, digits = 0; i < text.length && digits < LONGEST_NUMERAL; digits++) {
        if (text.characters[i] < '0' || text.characters[i] > '9')
            break;
        number = 10 * number + (text.characters[i++] - '0');
        i += sunder_string_has_at(text, separator, i) ? separator.length : 0;
    }
    return guess_integer(in, negative ? -number : number, argument);
}

static bool month_name(const sunder_inversion *in, sunder_want *argument)
{
    for (int month = 1; is_exact_or_prefix(in) && month <= MONTHS; month++)
        if (guess_integer(in, month, argument))
            return true;
    return false;
}

/* Picks the pattern and the replacement, and guesses that every occurrence of that was made. */
static bool replace(const sunder_inversion *in, sunder_want *argument)
{
    if (!is_exact(in))
        return false;
    const sunder_string *text = &in->result->text;
    if (in->step < 2)
        return sunder_ask(
            argument,
            sunder_want_text(in->step == 0 ? SUNDER_WANT_ABSENT : SUNDER_WANT_PART, *text));
    const sunder_value swapped[] = {{.string = text}, in->known[1], in->known[0]};
    sunder_machine machine = {.arena = in->arena, .steps = STEPS};
    sunder_value guess;
    return sunder_apply(in->primitive, &machine, swapped, &guess) &&
           guess_text(in, *guess.string, argument);
}

const sunder_way sunder_edit_ways[] = {
    {"lower", change_case, {0}, TITLE}, {"lower", change_case, {0}, CAPITALS},
    {"upper", change_case, {0}, TITLE}, {"upper", change_case, {0}, SMALL},
    {"title", change_case, {0}, SMALL}, {"title", change_case, {0}, CAPITALS},
    {"zero-pad", zero_pad, {1, 0}, 0},  {"print", numeral, {0}, 0},
    {"thousands", numeral, {1, 0}, 0},  {"month-name", month_name, {0}, 0},
    {"replace", replace, {1, 2, 0}, 0}, {0},
};
