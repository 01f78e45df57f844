/* Screens for operations that build a string. */
#include "search/lanes/screens.h"

#define ARGUMENT(position) (((const sunder_value *)in->arguments[position])[lane])
#define LENGTH(position) (ARGUMENT(position).string->length)

/* The condition holds at least where the result is the `wanted` string. It has no branches, since
 * they would be mispredicted. */
#define SCREEN(name, condition)                                                               \
    static sunder_mask name(const sunder_operands *in, sunder_value value, sunder_mask lanes) \
    {                                                                                         \
        const sunder_string wanted = *value.string;                                           \
        sunder_mask possible = 0;                                                             \
        SUNDER_EACH_LANE_IN (lane, lanes)                                                     \
            possible |= (sunder_mask)(condition) << lane;                                     \
        return possible;                                                                      \
    }

/* A part that is not empty ends with its count, or else with its string. */
static bool may_cut(size_t wanted, size_t whole, int64_t start, int64_t count)
{
    const uint64_t left = whole - (uint64_t)start;
    return (wanted == 0) | (SUNDER_MIN(left, (uint64_t)count) == wanted);
}

static bool may_be_numeral(sunder_string wanted, int64_t number)
{
    if (wanted.length == 0)
        return number < 0;
    return (uint64_t)number % 10 + '0' == (uint64_t)wanted.characters[wanted.length - 1];
}

SCREEN(concatenation, LENGTH(0) + LENGTH(1) == wanted.length)
SCREEN(replacement,
       (LENGTH(0) == wanted.length) | (LENGTH(0) - LENGTH(1) + LENGTH(2) == wanted.length))
SCREEN(substring, may_cut(wanted.length, LENGTH(0), ARGUMENT(1).integer, ARGUMENT(2).integer))
SCREEN(character, may_cut(wanted.length, LENGTH(0), ARGUMENT(1).integer, 1))
SCREEN(numeral, may_be_numeral(wanted, ARGUMENT(0).integer))

const sunder_named_screen sunder_string_screens[] = {
    {"str.++", concatenation}, {"str.replace", replacement}, {"str.substr", substring},
    {"str.at", character},     {"str.from_int", numeral},    {0},
};
